import { isUtf8 } from 'node:buffer';
import type { InputRecord } from './input-record';

/** Spring's header mapper lists here the headers that it may have written as JSON. */
const JSON_HEADERS = 'spring_json_header_types';
/** Spring's JSON serializer sets this when it has written the key. */
const JSON_KEY = '__Key_TypeId__';

/** The record as its producer meant it: without the quotes that Spring for Apache Kafka puts around headers and keys. */
export function withoutSpringQuotes(record: InputRecord): InputRecord {
  const { key, headers } = record;
  if (!headers[JSON_HEADERS] && !headers[JSON_KEY]) return record;
  const listed = Object(parsed(headers[JSON_HEADERS]));
  const plain = Object.entries(headers).map(([name, bytes]) => [
    name,
    Object.hasOwn(listed, name) ? unquoted(bytes) : bytes,
  ]);
  return { ...record, key: key && headers[JSON_KEY] ? unquoted(key) : key, headers: Object.fromEntries(plain) };
}

/** Newer versions list a string header, but write it bare. A number is left as it is, with all its digits. */
function unquoted(bytes: Buffer): Buffer {
  const value = parsed(bytes);
  return typeof value === 'string' ? Buffer.from(value) : bytes;
}

function parsed(bytes: Buffer | undefined): unknown {
  try {
    return bytes && isUtf8(bytes) ? JSON.parse(bytes.toString()) : undefined;
  } catch {
    return undefined;
  }
}
