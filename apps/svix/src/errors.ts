import { type FieldError, RateLimited } from '#surehook/domain';
import { problemOf } from '#surehook/http';

export interface Fault {
  loc: string[];
  msg: string;
  type: string;
}

/** A refusal in one of Svix's two forms. */
export class SvixError extends Error {
  constructor(
    readonly status: number,
    readonly body: { code: string; detail: string } | { detail: Fault[] },
    readonly retryAfter?: string,
  ) {
    super(`Svix's API answers ${status}`);
  }
}

export const refused = (status: number, code: string, detail: string): SvixError =>
  new SvixError(status, { code, detail });

export const unprocessable = (loc: string[], msg: string, type = 'value_error'): SvixError =>
  new SvixError(422, { detail: [{ loc, msg, type }] });

export const notImplemented = (what: string): SvixError =>
  refused(501, 'not_implemented', `Surehook does not implement ${what} of Svix's API`);

/** A refusal of Surehook's own API. */
export class Problem extends Error {
  constructor(
    readonly fields: { status: number; code: string; detail: string; errors?: FieldError[] },
    readonly retryAfter?: string,
  ) {
    super(fields.detail);
  }
}

/** For `catch`: the refusal with this code gives nothing, and any other error is thrown on. */
export const unless =
  (code: string) =>
  (error: unknown): undefined => {
    if (codeOf(error) !== code) throw error;
    return undefined;
  };

export function codeOf(error: unknown): string | undefined {
  return error instanceof Problem ? error.fields.code : (error as { code?: string }).code;
}

const CODES: Record<string, string> = {
  unauthenticated: 'authentication_failed',
  forbidden: 'insufficient access',
  name_conflict: 'conflict',
  uid_taken: 'conflict',
  id_conflict: 'conflict',
  request_too_large: 'payload_too_large',
  data_too_large: 'payload_too_large',
  internal_error: 'server_error',
};

const FIELDS: Record<string, string> = {
  type: 'eventType',
  data: 'payload',
  original_id: 'eventId',
  content_type: 'transformationsParams',
  event_types: 'eventTypes',
  rate_limit: 'throttleRate',
  transformation: 'code',
  transformation_draft: 'code',
  schema: 'schemas',
  actor: 'sessionId',
};

/** Takes whatever an operation threw. */
export function toSvixError(error: unknown): SvixError {
  if (error instanceof SvixError) return error;
  const waitMs = error instanceof RateLimited ? error.retryAfterMs : undefined;
  const { fields, retryAfter } =
    error instanceof Problem
      ? error
      : new Problem(problemOf(error), waitMs ? String(Math.ceil(waitMs / 1000)) : undefined);
  const { status, code, detail, errors } = fields;
  if (code === 'invalid_json') return unprocessable(['body'], detail, 'value_error.jsondecode');
  if (status !== 400 || !errors) {
    return new SvixError(
      status,
      { code: CODES[code] ?? code, detail },
      retryAfter ?? (status === 503 ? '1' : undefined),
    );
  }
  const faults = errors.map(({ path, message }) => {
    const [field, ...rest] = path.split('.') as [string, ...string[]];
    return { loc: ['body', FIELDS[field] ?? field, ...rest], msg: message, type: 'value_error' };
  });
  return new SvixError(422, { detail: faults });
}
