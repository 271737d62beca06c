import type { ExactJson } from './exact-json';

export interface Comparison {
  /** What its operand must be, in words, and the check of that. */
  takes: [string, (operand: ExactJson) => boolean];
  /** A value of a kind that it cannot compare fails. */
  holds(value: ExactJson, operand: ExactJson): boolean;
}

const isString = ({ kind }: ExactJson): boolean => kind === 'string';
const oneOrMany = (operand: ExactJson): ExactJson[] => (operand.kind === 'array' ? operand.items : [operand]);

const ANYTHING: Comparison['takes'] = ['any value', () => true];
const SCALARS: Comparison['takes'] = [
  'a string, a number, a boolean or null, or a list of those',
  (operand) => oneOrMany(operand).every(({ isScalar }) => isScalar),
];

const byOrder = (...accepted: number[]): Comparison => ({
  takes: ['a number or a string', ({ kind }) => kind === 'number' || kind === 'string'],
  holds: (value, operand) => value.kind === operand.kind && accepted.includes(value.compare(operand)),
});

const byEnd = (method: 'startsWith' | 'endsWith'): Comparison => ({
  takes: ['a string, or a list of strings', (operand) => oneOrMany(operand).every(isString)],
  holds: (value, operand) => isString(value) && oneOrMany(operand).some(({ string }) => value.string[method](string)),
});

/** The value is in a list, or the operand is in an array or a string. Any other pair is neither in nor out. */
function isIn(value: ExactJson, operand: ExactJson): boolean | undefined {
  if (operand.kind === 'array') return value.isScalar ? operand.has(value) : undefined;
  if (value.kind === 'array') return value.has(operand);
  return isString(value) && isString(operand) ? value.string.includes(operand.string) : undefined;
}

export const COMPARISONS = new Map<string, Comparison>(
  Object.entries({
    $eq: { takes: ANYTHING, holds: (value, operand) => value.equals(operand) },
    $neq: { takes: ANYTHING, holds: (value, operand) => !value.equals(operand) },
    $gt: byOrder(1),
    $gte: byOrder(0, 1),
    $lt: byOrder(-1),
    $lte: byOrder(-1, 0),
    $in: { takes: SCALARS, holds: (value, operand) => isIn(value, operand) === true },
    $nin: { takes: SCALARS, holds: (value, operand) => isIn(value, operand) === false },
    $startsWith: byEnd('startsWith'),
    $endsWith: byEnd('endsWith'),
    $exist: { takes: ['true or false', ({ kind }) => kind === 'boolean'], holds: (_, { text }) => text === 'true' },
  } satisfies Record<string, Comparison>),
);
