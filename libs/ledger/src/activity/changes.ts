import { hash } from 'node:crypto';

export type Changes = Record<string, { before: unknown; after: unknown }>;

/** Of a value's JSON. An entry is kept for long, and a tenant must not be able to make it large. */
const MAX_LENGTH = 8000;
const HIDDEN = '[hidden]';

/** The fields that differ. Give null for what did not exist before, or does no longer. */
export function changesBetween(before: object | null, after: object | null): Changes {
  return differences(before, after, shortened);
}

/** For fields that are secret: it says only that they were set, replaced or removed. */
export function hiddenChangesBetween(before: object | null, after: object | null): Changes {
  return differences(before, after, (value) => (value === null ? null : HIDDEN));
}

export function isUnchanged(changes: Changes): boolean {
  return Object.keys(changes).length === 0;
}

function differences(before: object | null, after: object | null, show: (value: unknown) => unknown): Changes {
  const [old, fresh] = [{ ...before }, { ...after }] as [Record<string, unknown>, Record<string, unknown>];
  const changes: Changes = {};
  for (const field of Object.keys({ ...old, ...fresh })) {
    const [was, is] = [old[field] ?? null, fresh[field] ?? null];
    if (JSON.stringify(was) !== JSON.stringify(is)) changes[field] = { before: show(was), after: show(is) };
  }
  return changes;
}

/** The hash tells apart two long values that begin alike. */
function shortened(value: unknown): unknown {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  if (text.length <= MAX_LENGTH) return value;
  const start = text.slice(0, MAX_LENGTH).replace(/\p{Cs}$/u, '');
  return `${start}… (${text.length} characters, SHA-256 ${hash('sha256', text)})`;
}
