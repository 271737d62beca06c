import {
  Channels,
  EventId,
  EventType,
  Invalid,
  jsonItems,
  jsonMembers,
  type JsonPart,
  Moment,
  printable,
  NewTenantId,
  Tags,
  Timestamp,
  TooLarge,
  validate,
} from '#surehook/domain';
import { z } from 'zod';
import type { EventInput } from '../accept/event-input';

const MAX_DATA_BYTES = 1024 * 1024;
const MAX_DEPTH = 100;
const MAX_BATCH = 1000;

export const NewEvent = z
  .strictObject({
    tenant_id: NewTenantId,
    type: EventType,
    data: z
      .unknown()
      .refine((data) => data !== undefined, 'is required')
      .describe('Any JSON value, up to 1 MiB; kept byte for byte'),
    id: EventId.nullish().describe('Unique within the tenant; a repeat is not delivered again'),
    original_id: printable(1024)
      .nullish()
      .describe('A second name to find it by. Another event of the tenant with the same gets 409. Not in the body'),
    content_type: z
      .string()
      .regex(/^(?=.{3,255}$)[\w.+-]+\/[\w.+-]+( ?;[ -~]*)?$/, 'must be a media type, such as application/xml')
      .nullish()
      .describe('For `data` that is a string: a `raw` endpoint then gets that text itself, as this type'),
    created: Moment.nullish(),
    api_version: printable(255).nullish(),
    subject: printable(255).nullish().describe('What the event is about, such as the id of an invoice'),
    subject_version: z.int().nullish().describe('Lets receivers discard stale state'),
    channels: Channels.nullish().describe(
      'An endpoint that has channels gets the event only if it shares one. Not in the body',
    ),
    tags: Tags.nullish().describe('To find the event by, such as an order number. Not in the body'),
    endpoint_ids: z
      .array(printable(255))
      .min(1, 'must not be empty: leave it out, or give null, for all')
      .max(1000)
      .nullish()
      .describe('Of the endpoints that subscribe to it, only these get it. Not in the body'),
  })
  .meta({ id: 'NewEvent' });

// The length comes first, so that a batch far over the limit is refused before its events are checked.
export const Batch = z.array(z.unknown()).max(MAX_BATCH, 'may have at most 1,000 events');
const BatchShape = z.strictObject({ events: Batch.min(1, 'must not be empty') });
export const NewBatch = z.strictObject({ events: z.array(NewEvent).min(1).max(MAX_BATCH) });

// These give the same results and errors, in a tenth of the time.
const [CompiledEvent, CompiledBatch] = [z.compile(NewEvent), z.compile(NewBatch)];

export const Receipt = z
  .object({
    id: z.string(),
    sequence: z.int(),
    accepted_at: Timestamp,
    duplicate: z.boolean(),
    endpoint_count: z.int(),
  })
  .meta({ id: 'Receipt' });

/** Gives the text of `data`, if it is within the limits. */
export function checkData({ text, depth }: JsonPart, path = 'data'): string {
  if (text.length * 3 > MAX_DATA_BYTES && Buffer.byteLength(text) > MAX_DATA_BYTES) {
    const message = 'may have at most 1 MiB';
    throw new TooLarge('data_too_large', `${path}: ${message}`, { errors: [{ path, message }] });
  }
  if (depth > MAX_DEPTH) throw Invalid.field(path, `may be nested at most ${MAX_DEPTH} levels deep`, 'data_too_deep');
  return text;
}

export function toInput(event: z.output<typeof NewEvent>, data: JsonPart, path = 'data'): EventInput {
  if (event.content_type && !data.text.startsWith('"'))
    throw Invalid.field(path, 'must be a string, since there is a content_type');
  return {
    tenantId: event.tenant_id,
    type: event.type,
    data: checkData(data, path),
    id: event.id ?? undefined,
    originalId: event.original_id ?? undefined,
    isOriginalUnique: event.original_id ? true : undefined,
    contentType: event.content_type ?? undefined,
    created: event.created ?? undefined,
    apiVersion: event.api_version ?? undefined,
    subject: event.subject ?? undefined,
    subjectVersion: event.subject_version ?? undefined,
    channels: distinct(event.channels),
    tags: distinct(event.tags),
    endpointIds: event.endpoint_ids ?? undefined,
  };
}

const distinct = (names?: string[] | null): string[] | undefined => (names?.length ? [...new Set(names)] : undefined);

/** Takes what `readJson` gives: the fields come from the value, and `data` from the text. */
export function readEvent({ text, value }: { text: string; value: unknown }): EventInput {
  return toInput(validate(CompiledEvent, value), jsonMembers(text).get('data')!);
}

export function readBatch({ text, value }: { text: string; value: unknown }): EventInput[] {
  validate(BatchShape, value);
  const { events } = validate(CompiledBatch, value);
  const items = jsonItems(jsonMembers(text).get('events')!.text);
  return events.map((event, index) =>
    toInput(event, jsonMembers(items[index]!.text).get('data')!, `events.${index}.data`),
  );
}
