import { z } from 'zod';

const missingOr =
  (expected: string) =>
  ({ input }: { input: unknown }): string =>
    `${input === undefined ? 'is required; ' : ''}expected ${expected}`;

export const text = z.string({ error: missingOr('text') }).min(1, 'is empty');

export function oneOf<const Name extends string>(...names: Name[]): z.ZodEnum<{ [Each in Name]: Each }> {
  return z.enum(names, { error: missingOr(names.join(' or ')) });
}
