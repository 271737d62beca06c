import { jsonItems, jsonMembers } from '#surehook/domain';
import { OperatorError } from '#surehook/runtime';
import { type OutgoingEvent, rawJson } from '#surehook/sdk';
import { parseJson } from './read-input';

export interface FiledEvent {
  /** Such as `line 7 of events.jsonl`. */
  where: string;
  bytes: number;
  event: OutgoingEvent;
}

/** Reads JSON Lines, an array, the body of the batch route, or one event. The API judges the fields. */
export function readEventFile(text: string, name: string): FiledEvent[] {
  const lines = text.split(/\r\n?|\n/).map((line, at) => ({ line: line.trim(), where: `line ${at + 1} of ${name}` }));
  const filled = lines.filter(({ line }) => line !== '');
  if (filled.length === 0) return [];
  // An indented document never starts with a whole object on one line.
  if (filled.length > 1 && /^\{.*\}$/s.test(filled[0]!.line)) return filled.map(({ line, where }) => read(line, where));

  const document = parseJson(text, name) as { events?: unknown } | null;
  const isBatch = Array.isArray(document?.events) && Object.keys(document).length === 1;
  if (!isBatch && !Array.isArray(document)) return [read(text, name)];
  const items = jsonItems(isBatch ? jsonMembers(text).get('events')!.text : text);
  return items.map((item, at) => read(item.text, `event ${at + 1} of ${name}`));
}

function read(text: string, where: string): FiledEvent {
  const event = parseJson(text, where) as OutgoingEvent | null;
  if (event?.data === undefined) {
    throw new OperatorError(`Expected an event, such as {"type":"invoice.paid","data":{}}, in ${where}`);
  }
  const data = rawJson(jsonMembers(text).get('data')!.text);
  return { where, bytes: Buffer.byteLength(text), event: { ...event, data } };
}
