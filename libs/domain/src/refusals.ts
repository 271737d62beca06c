export interface FieldError {
  /** Such as `events.3.type`. */
  path: string;
  message: string;
}

/** A request that is turned down on purpose. `code` is stable; `extra` joins the problem's fields. */
export abstract class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly extra: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export class Invalid extends Refusal {
  static fields(errors: FieldError[], code = 'invalid_request'): Invalid {
    const detail = errors.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join('; ');
    return new Invalid(code, detail, { errors });
  }

  static field(path: string, message: string, code?: string): Invalid {
    return Invalid.fields([{ path, message }], code);
  }
}

export class NotFound extends Refusal {
  constructor(what: string) {
    super('not_found', `No such ${what}`);
  }
}

export class Unauthenticated extends Refusal {}
export class Forbidden extends Refusal {}
export class Conflict extends Refusal {}
export class Gone extends Refusal {}
export class TooLarge extends Refusal {}
export class Unavailable extends Refusal {}

export class RateLimited extends Refusal {
  constructor(
    message: string,
    readonly retryAfterMs: number,
  ) {
    super('rate_limited', message);
  }
}
