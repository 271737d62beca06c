import { type ExactEvent, withRawTexts } from '../event';

export interface EventPage {
  events: ExactEvent[];
  has_more: boolean;
  /** Given on the last page too, to resume from. */
  next_cursor: string;
}

/** Reads a page of the events API, and cuts each event's own text out of it. */
export function readEventPage(text: string): EventPage {
  const { data, has_more, next_cursor } = JSON.parse(text);
  return { events: withRawTexts(data, text), has_more, next_cursor };
}
