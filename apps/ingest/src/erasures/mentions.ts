import type { InputRecord } from '../topics/input-record';

// A rejected input could not be read as an event, so what it is about is judged from its text.

/** A shorter name, such as 42, turns up by chance in amounts and dates. */
const MIN_BARE_LENGTH = 6;

const ID_HEADER = /^(ce[_-]|event_)?id$/i;
const ID_MEMBER = /"(?:event_)?id"\s*:\s*"([^"\\\0]{1,2048})"/g;

type Contents = Pick<InputRecord, 'key' | 'value' | 'headers'>;

const textsOf = ({ key, value, headers }: Contents): string[] =>
  [key, value, ...Object.values(headers)].map((bytes) => String(bytes ?? ''));

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Whether the name is the record's key, a header, a JSON string in it or, if it is long, a word of its own. */
export function mentions(record: Contents, name: string): boolean {
  const quoted = JSON.stringify(name);
  // The second is how it reads in JSON that is itself inside a string, as Debezium sends a payload.
  const spellings = [quoted, JSON.stringify(quoted).slice(1, -1)];
  const word = new RegExp(`(?<![\\p{L}\\p{N}_@.-])${escaped(name)}(?![\\p{L}\\p{N}_@-]|\\.[\\p{L}\\p{N}])`, 'u');
  return textsOf(record).some(
    (text) =>
      text === name ||
      spellings.some((spelling) => text.includes(spelling)) ||
      (name.length >= MIN_BARE_LENGTH && word.test(text)),
  );
}

/** What may be the id of the record's event. */
export function idsIn(record: Contents): string[] {
  const members = textsOf(record).flatMap((text) => [...text.matchAll(ID_MEMBER)].map(([, id]) => id!));
  const headers = Object.entries(record.headers).flatMap(([name, value]) => (ID_HEADER.test(name) ? `${value}` : []));
  return [...members, ...headers.filter((id) => !id.includes('\0'))];
}
