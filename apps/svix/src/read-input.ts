import type { z } from 'zod';
import { type Fault, refused, SvixError } from './errors';

const MAX_FAULTS = 20;

function faultsOf(part: string, issues: z.core.$ZodIssue[]): SvixError {
  const faults = issues.slice(0, MAX_FAULTS).map(({ path, message, code }): Fault => ({
    loc: [part, ...path.map(String)],
    msg: message,
    type: code === 'invalid_type' ? 'value_error.jsondecode' : 'value_error',
  }));
  return new SvixError(422, { detail: faults });
}

export function readBody<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw faultsOf('body', parsed.error.issues);
}

const breaksRule = ({ code }: z.core.$ZodIssue): boolean => code === 'too_big' || code === 'invalid_format';

/** Svix answers 400 to a parameter that it cannot read, and 422 to one that it can read and that breaks a rule. */
export function readQuery<Schema extends z.ZodType>(schema: Schema, query: object): z.output<Schema> {
  const parsed = schema.safeParse(withEventTypes(query));
  if (parsed.success) return parsed.data;
  const unreadable = parsed.error.issues.find((issue) => !breaksRule(issue));
  throw unreadable
    ? refused(400, 'generic_error', `${unreadable.path.join('.')}: ${unreadable.message}`)
    : faultsOf('query', parsed.error.issues);
}

/** Svix's SDKs write that list with commas, as a repeated parameter, or as `event_types[0]`. */
function withEventTypes(query: object): object {
  const lists = Object.entries(query).filter(([name]) => /^event_types(\[.*\])?$/.test(name));
  if (lists.length === 0) return query;
  return { ...query, event_types: lists.flatMap(([, value]) => String(value).split(',')) };
}
