import { z } from 'zod';
import { plainWords } from './plain-words';
import { type FieldError, Invalid } from './refusals';

const MAX_ERRORS = 20;
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Decodes and parses JSON, and keeps the text for those who need the producer's own bytes. */
export function readJson(bytes: Buffer | undefined): { text: string; value: unknown } {
  try {
    const text = utf8.decode(bytes);
    return { text, value: JSON.parse(text) };
  } catch (error) {
    throw new Invalid('invalid_json', `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
}

export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value, { error: plainWords });
  if (parsed.success) return parsed.data;
  const errors = parsed.error.issues.slice(0, MAX_ERRORS).flatMap((issue) => fieldErrors(issue, value));
  throw Invalid.fields(errors.slice(0, MAX_ERRORS));
}

function fieldErrors(issue: z.core.$ZodIssue, root: unknown): FieldError[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...issue.path, key.slice(0, 100)].join('.'), message: 'is not known' }));
  }
  const given = issue.path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], root);
  return [
    {
      path: issue.path.join('.'),
      message: given === undefined && issue.code !== 'custom' ? 'is required' : issue.message,
    },
  ];
}
