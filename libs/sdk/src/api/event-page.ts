import type { ExactEvent } from '../event';

export interface EventPage {
  events: ExactEvent[];
  has_more: boolean;
  /** Given on the last page too, to resume from. */
  next_cursor: string;
}

/** Reads a page of the events API, and cuts each event's own text out of it. */
export function readEventPage(text: string): EventPage {
  const { data, has_more, next_cursor } = JSON.parse(text);
  const events: ExactEvent[] = [];
  let [depth, start, inString] = [0, 0, false];
  for (const { 0: token, index } of text.matchAll(/\\.|["{}]/g)) {
    if (token === '"') inString = !inString;
    else if (inString) continue;
    else if (token === '{' && ++depth === 2) start = index;
    else if (token === '}' && depth-- === 2) events.push({ ...data[events.length], raw: text.slice(start, index + 1) });
  }
  return { events, has_more, next_cursor };
}
