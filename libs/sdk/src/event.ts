/** The body of a webhook. */
export interface WebhookEvent<Data = unknown> {
  id: string;
  type: string;
  created: string;
  api_version: string;
  /** Its position in the tenant's feed. */
  sequence: number;
  subject?: string;
  subject_version?: number;
  /** Only on a test event, whose data is made up. */
  test?: true;
  /** Only in the feed, on an event that was erased. Its `data` is null. */
  erased?: true;
  /** Absent at an endpoint that takes thin payloads. */
  data: Data;
}

export interface ExactEvent<Data = unknown> extends WebhookEvent<Data> {
  /** The body as it was sent. `JSON.parse` rounds the numbers in `data` that a double cannot hold; this has them all. */
  raw: string;
}

export function parseEvent<Data>(raw: string): ExactEvent<Data> {
  return { ...JSON.parse(raw), raw };
}
