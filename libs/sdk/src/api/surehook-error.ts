interface Problem {
  code: string;
  detail: string;
  errors?: { path: string; message: string }[];
  [extra: string]: unknown;
}

/** The API refused a request, or could not be reached. */
export class SurehookError extends Error {
  override readonly name = 'SurehookError';
  /** Stable, such as `not_found`; `unreachable` when no answer came, and `unexpected_answer` for another server's. */
  readonly code: string;

  constructor(
    /** Null when no answer came. */
    readonly status: number | null,
    readonly problem: Problem,
    options?: ErrorOptions,
  ) {
    super(problem.detail, options);
    this.code = problem.code;
  }
}
