export const DAY_MS = 24 * 3600_000;

/** A time zone's calendar. Days are counted from 1 January 1970, and times are milliseconds since then. */
export class LocalDays {
  private readonly format: Intl.DateTimeFormat;

  /** Throws if there is no such zone. */
  constructor(timeZone: string) {
    this.format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  }

  dayOf(time: number): number {
    return Math.floor((time + this.offsetAt(time)) / DAY_MS);
  }

  /** The clocks may change around midnight, so the offsets from before and after are both tried. */
  startOf(day: number): number {
    const midnights = [day - 1, day + 1].map((near) => day * DAY_MS - this.offsetAt(near * DAY_MS));
    return this.dayOf(Math.min(...midnights)) >= day ? Math.min(...midnights) : Math.max(...midnights);
  }

  private offsetAt(time: number): number {
    const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(this.format.format(time)) ?? [];
    return (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  }
}
