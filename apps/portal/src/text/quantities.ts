const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

const relative = new Intl.RelativeTimeFormat('en', { style: 'short' });

export function relativeTime(time: number, now: number): string {
  const [unit, ms] = UNITS.find(([, length]) => Math.abs(time - now) >= length) ?? [];
  return unit ? relative.format(Math.trunc((time - now) / ms), unit) : 'now';
}

export function exactTime(time: string | number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  const [unit, length] = UNITS.find(([, candidate]) => ms >= candidate)!;
  return (ms / length).toLocaleString('en', { style: 'unit', unit, maximumSignificantDigits: 3 });
}

export function count(amount: number): string {
  return amount.toLocaleString('en');
}

export function counted(amount: number, one: string, many = `${one}s`): string {
  return `${count(amount)} ${amount === 1 ? one : many}`;
}

/** Rounded down, so that one failure in a million does not read as 100%. */
export function percent(share: number): string {
  return `${Math.floor(share * 1000 + 1e-9) / 10}%`;
}

export function bytes(amount: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(amount, 1)) / 10));
  return `${Number((amount / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}
