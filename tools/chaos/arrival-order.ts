export interface Arrival {
  id: string;
  sequence: number;
  /** Of its body. */
  hash: string;
}

/** The order in which ordered endpoints first took their events. A line is an endpoint, or one subject of it. */
export class ArrivalOrder {
  private readonly lines = new Map<string, Arrival[]>();

  note(line: string, arrival: Arrival): void {
    if (!this.lines.has(line)) this.lines.set(line, []);
    this.lines.get(line)!.push(arrival);
  }

  /** Bodies that Postgres lost are left out, since their sequences were given out again. */
  violations(lostBodies: ReadonlySet<string>): string[] {
    return [...this.lines].flatMap(([line, all]) => {
      const arrivals = all.filter(({ hash }) => !lostBodies.has(hash));
      return arrivals.flatMap(({ id, sequence }, at) => {
        const before = arrivals[at - 1];
        return before && before.sequence > sequence ? `${before.id} overtook ${id} at ${line}` : [];
      });
    });
  }
}
