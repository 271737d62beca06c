import { randomUUID } from 'node:crypto';

export interface OutgoingEvent {
  tenant_id: string;
  type: string;
  /** Anything that `JSON.stringify` takes, or `rawJson(text)`. */
  data: unknown;
  /** Derive it from what happened, and a repeat of your own code is harmless too. Random by default. */
  id?: string;
  /** A second name to find it by, unique in the tenant. */
  original_id?: string;
  /** For `data` that is a string: a `raw` endpoint then gets that text itself, as this type. */
  content_type?: string;
  created?: string | Date;
  api_version?: string;
  subject?: string;
  subject_version?: number;
  /** Up to 10. An endpoint that has channels gets the event only if it shares one. */
  channels?: string[];
  /** Up to 10, to find the event by. */
  tags?: string[];
  /** Of the endpoints that subscribe to it, only these get it. */
  endpoint_ids?: string[];
}

export class RawJson {
  constructor(readonly text: string) {
    JSON.parse(text);
  }

  toJSON(): never {
    throw new TypeError("rawJson() can only be the whole of an event's data, or of a request's field");
  }
}

/** JSON text that is sent as it stands: big integers, `1.10` and the order of keys survive. */
export function rawJson(text: string): RawJson {
  return new RawJson(text);
}

export function dataText(data: unknown): string {
  const text: string | undefined = data instanceof RawJson ? data.text : JSON.stringify(data);
  if (text === undefined) throw new TypeError('An event needs data; null will do');
  return text;
}

/** A request's body, any field of which may be `rawJson(text)`. */
export function bodyText(body: unknown): string | undefined {
  const fields = Object.entries(body ?? {}).filter(([, value]) => value !== undefined);
  if (!fields.some(([, value]) => value instanceof RawJson)) return JSON.stringify(body);
  return `{${fields.map(([name, value]) => `${JSON.stringify(name)}:${dataText(value)}`)}}`;
}

export function newEventId(): string {
  return `evt_${randomUUID().replaceAll('-', '')}`;
}

/** The id is chosen here, before the first try, which is what makes a retry safe. */
export function eventText({ id, data, ...head }: OutgoingEvent): string {
  return `${JSON.stringify({ id: id ?? newEventId(), ...head }).slice(0, -1)},"data":${dataText(data)}}`;
}
