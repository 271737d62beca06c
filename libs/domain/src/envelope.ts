export interface EnvelopeHead {
  id: string;
  type: string;
  created: string;
  api_version: string;
  sequence: number;
  subject?: string;
  subject_version?: number;
  test?: true;
  /** With it, `data` is a string that holds a document of this type. */
  content_type?: string;
}

export const ENVELOPE_FIELDS: readonly string[] = [
  'id',
  'type',
  'created',
  'api_version',
  'sequence',
  'subject',
  'subject_version',
  'test',
] satisfies (keyof EnvelopeHead)[];

export const PAYLOAD_FORMS = ['full', 'thin', 'raw'] as const;
export type PayloadForm = (typeof PAYLOAD_FORMS)[number];

// Quotes inside the head's strings are escaped, so the first of these in a body is the real one.
export const DATA_KEY = ',"data":';

/** `data` is the producer's JSON text. It is never parsed here, so big numbers and key order survive. */
export function renderEnvelope(head: EnvelopeHead, data: string): string {
  const { id, type, created, api_version, sequence, subject, subject_version, test, content_type } = head;
  const json = JSON.stringify({
    id,
    type,
    created,
    api_version,
    sequence,
    subject,
    subject_version,
    test,
    content_type,
  });
  return `${json.slice(0, -1)}${DATA_KEY}${data}}`;
}

export function cutPayload(envelope: string, form: PayloadForm): string {
  if (form === 'full') return envelope;
  const at = envelope.indexOf(DATA_KEY);
  return form === 'thin' ? `${envelope.slice(0, at)}}` : envelope.slice(at + DATA_KEY.length, -1);
}

export const JSON_TYPE = 'application/json';

/** What an endpoint is sent for one event. A `raw` one gets the text itself of an event that has a `content_type`. */
export function webhookBody(envelope: string, form: PayloadForm): { body: string; contentType: string } {
  const body = cutPayload(envelope, form);
  const head: EnvelopeHead | undefined = body.startsWith('"') ? JSON.parse(cutPayload(envelope, 'thin')) : undefined;
  return head?.content_type
    ? { body: JSON.parse(body), contentType: head.content_type }
    : { body, contentType: JSON_TYPE };
}
