/**
 * Thrown when a request cannot be made for a reason on our side. It is no attempt: it leaves no fact, so it neither
 * uses up the schedule nor counts against the endpoint. Its message is shown by `/readyz`.
 */
export class OwnFailure extends Error {
  constructor(
    message: string,
    /** When it is worth trying again, unless the endpoint changes first. */
    readonly retryInMs = 1000,
  ) {
    super(message);
  }
}
