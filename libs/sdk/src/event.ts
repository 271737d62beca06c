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
  /** With it, `data` is a string that holds a document of this type. */
  content_type?: string;
  /** Only on a test event, whose data is made up. */
  test?: true;
  /** Only in the feed, on an event that was erased. Its `data` is null. */
  erased?: true;
  /** Absent at an endpoint that takes thin payloads. */
  data: Data;
}

/** The body of a webhook at an endpoint that takes batches. */
export interface WebhookBatch<Data = unknown> {
  events: WebhookEvent<Data>[];
}

export interface ExactEvent<Data = unknown> extends WebhookEvent<Data> {
  /** The body as it was sent. `JSON.parse` rounds the numbers in `data` that a double cannot hold; this has them all. */
  raw: string;
}

/** Gives each of the `parsed` events its own text. `text` is an object in which they are the only objects at that depth. */
export function withRawTexts<Data>(parsed: WebhookEvent<Data>[], text: string): ExactEvent<Data>[] {
  const events: ExactEvent<Data>[] = [];
  let [depth, start, inString] = [0, 0, false];
  for (const { 0: token, index } of text.matchAll(/\\.|["{}]/g)) {
    if (token === '"') inString = !inString;
    else if (inString) continue;
    else if (token === '{' && ++depth === 2) start = index;
    else if (token === '}' && depth-- === 2) {
      events.push({ ...parsed[events.length]!, raw: text.slice(start, index + 1) });
    }
  }
  return events;
}

export function parseEvent<Data>(raw: string): ExactEvent<Data> {
  return { ...JSON.parse(raw), raw };
}
