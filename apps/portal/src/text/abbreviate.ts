/** Cuts from the middle, since URLs mostly differ in their host or at their end. */
export function abbreviate(text: string, length: number): string {
  const half = Math.floor(length / 2);
  return text.length <= length ? text : `${text.slice(0, half)}…${text.slice(-half)}`;
}

/** Each label is cut short, unless it would then read like another. */
export function abbreviateAll(labels: Record<string, string>, length: number): Record<string, string> {
  const uses = new Map<string, number>();
  for (const short of Object.values(labels).map((label) => abbreviate(label, length))) {
    uses.set(short, (uses.get(short) ?? 0) + 1);
  }
  return Object.fromEntries(
    Object.entries(labels).map(([key, label]) => {
      const short = abbreviate(label, length);
      return [key, uses.get(short)! > 1 ? label : short];
    }),
  );
}
