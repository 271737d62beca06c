import { type FieldError, Invalid, jsonItems, readJson, Refusal, TooLarge, validate } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import type { IncomingHttpHeaders } from 'node:http';
import type { EventInput } from '../accept/event-input';
import { checkDraft, type Draft, textOf } from '../draft';
import { Batch } from '../publish/event-schema';
import { binaryCloudEvent, cloudEventMode, structuredCloudEvent } from './cloudevent';

/** A request's CloudEvent, a list of them in batch mode, or nothing if it is no CloudEvent. */
export function readCloudEvents(
  headers: IncomingHttpHeaders,
  body: Buffer,
  caller: Caller,
): EventInput | EventInput[] | undefined {
  const mode = cloudEventMode(headers['content-type'], 'ce-specversion' in headers);
  if (!mode) return undefined;
  const check = (draft: Draft): EventInput => {
    draft.fields.tenant_id ??= caller.tenantId;
    return checkDraft(draft);
  };
  if (mode === 'binary') return check(binaryCloudEvent(attributesOf(headers), headers['content-type'], body));
  const { text, value } = readJson(body);
  if (mode === 'structured') return check(structuredCloudEvent(value, text));
  const events = validate(Batch, value);
  return jsonItems(text).map((item, index) =>
    inItem(index, () => check(structuredCloudEvent(events[index], item.text))),
  );
}

function attributesOf(headers: IncomingHttpHeaders): Record<string, string> {
  const named = Object.entries(headers).filter(([name]) => name.startsWith('ce-'));
  return Object.fromEntries(named.map(([name, value]) => [name.slice(3), decodeHeader(name, String(value))]));
}

/** Unquotes, then percent-decodes. A `%` that starts no escape stays, since not every SDK encodes. */
function decodeHeader(name: string, value: string): string {
  const unquoted = /^".*"$/.test(value) ? value.slice(1, -1).replace(/\\(.)/g, '$1') : value;
  const bytes = unquoted.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return textOf(Buffer.from(bytes, 'latin1'), name);
}

/** Says which event of a batch is at fault, as `POST /v1/events/batch` does. */
function inItem(index: number, read: () => EventInput): EventInput {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const faults = (error.extra.errors ?? []) as FieldError[];
    const errors = faults.map(({ path, message }) => ({ path: `events.${index}${path && '.'}${path}`, message }));
    const Kind = error instanceof TooLarge ? TooLarge : Invalid;
    throw new Kind(error.code, `events.${index}: ${error.message}`, { errors });
  }
}
