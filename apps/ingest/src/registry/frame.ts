import type { InputRecord } from '../topics/input-record';
import { uuidText } from './decoder';

export type Part = 'key' | 'value';

/** A key or value as Confluent's serializers write it. */
export interface Frame {
  /** Where the registry has its schema, below `/schemas/`: `ids/7` or `guids/…`. */
  schema: string;
  /** For Protobuf this starts with the message's place in its file. */
  body: Buffer;
}

const [BY_ID, BY_GUID] = [0, 1];
const [ID_END, GUID_END] = [5, 17];

/** The schema is named in a header, or else at the start of the bytes, where no JSON can have a zero. */
export function frameOf(record: InputRecord, part: Part): Frame | undefined {
  const bytes = record[part];
  if (!bytes) return undefined;
  const header = record.headers[`__${part}_schema_id`];
  if (header?.[0] === BY_GUID && header.length >= GUID_END) {
    const guid = uuidText(header.subarray(1, GUID_END));
    return { schema: `guids/${guid}`, body: Buffer.concat([header.subarray(GUID_END), bytes]) };
  }
  if (bytes[0] !== BY_ID || bytes.length < ID_END) return undefined;
  return { schema: `ids/${bytes.readUInt32BE(1)}`, body: bytes.subarray(ID_END) };
}
