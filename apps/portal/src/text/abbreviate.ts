/** Cuts from the middle, since URLs mostly differ in their host or at their end. */
export function abbreviate(text: string, length: number): string {
  const half = Math.floor(length / 2);
  return text.length <= length ? text : `${text.slice(0, half)}…${text.slice(-half)}`;
}

/** A closed select on a phone cuts off the end of a longer label. One that nearly fits is left whole. */
const forSelect = (label: string): string => (label.length > 40 ? abbreviate(label, 28) : label);

/** Each option's label is cut short, unless it would then read like another. */
export function abbreviateOptions(labels: Record<string, string>): Record<string, string> {
  const uses = new Map<string, number>();
  for (const short of Object.values(labels).map(forSelect)) uses.set(short, (uses.get(short) ?? 0) + 1);
  return Object.fromEntries(
    Object.entries(labels).map(([key, label]) => [key, uses.get(forSelect(label))! > 1 ? label : forSelect(label)]),
  );
}
