import { Reader } from './bytes';
import type { ExpandingBody } from './expanding-body';

/** The buffers are slices of a whole fetch, and keep it alive: copy what you keep for long. */
export interface StoredRecord {
  offset: number;
  timestamp: number;
  key: Buffer | null;
  /** Null in a tombstone. */
  value: Buffer | null;
  /** The last value of each name; null ones are left out. */
  headers: Readonly<Record<string, Buffer>>;
}

/** What a record leaves to its batch. */
export interface BatchBase {
  baseOffset: number;
  firstTimestamp: number;
  /** Set where the topic stamps records with the broker's time, in place of the producer's. */
  appendTime: number | undefined;
}

/** The most that one record of a compressed batch may expand to. */
export const MAX_EXPANDED_RECORD_BYTES = 16 * 2 ** 20;
/** The only header of a record past that limit, with its size in bytes. Its value is then the record's first bytes. */
export const OVERSIZE_HEADER = 'oversize-record';

const OVERSIZE_KEPT_BYTES = 4096;
const MAX_VARINT_BYTES = 5;
/** What keeping a record costs beyond its bytes, so that tiny ones are bounded too. */
export const RECORD_OVERHEAD_BYTES = 200;
const NO_HEADERS: StoredRecord['headers'] = Object.freeze(Object.create(null));

export function readRecord(reader: Reader, batch: BatchBase): StoredRecord {
  const end = reader.varint() + reader.at;
  const record = readPlace(reader, batch);
  record.key = reader.bytes(reader.varint());
  record.value = reader.bytes(reader.varint());
  record.headers = readHeaders(reader);
  if (reader.at !== end) throw new Error("a record's length does not match its fields");
  return record;
}

/** The next record of a compressed batch, and how many bytes were expanded for it. */
export async function expandRecord(body: ExpandingBody, batch: BatchBase): Promise<[StoredRecord, number]> {
  if (body.bytes.length < MAX_VARINT_BYTES) await body.fill(MAX_VARINT_BYTES);
  const head = new Reader(body.bytes);
  const size = head.varint() + head.at;
  const oversize = size > MAX_EXPANDED_RECORD_BYTES;
  const kept = oversize ? OVERSIZE_KEPT_BYTES : size;
  if (body.bytes.length < kept) await body.fill(kept);
  const reader = new Reader(body.bytes);
  const record = oversize ? readOversize(reader.skip(head.at), batch, size) : readRecord(reader, batch);
  await body.drop(size);
  return [record, size];
}

function readOversize(reader: Reader, batch: BatchBase, size: number): StoredRecord {
  const record = readPlace(reader, batch);
  record.value = Buffer.from(reader.buffer.subarray(reader.at, OVERSIZE_KEPT_BYTES));
  record.headers = Object.assign(Object.create(null), { [OVERSIZE_HEADER]: Buffer.from(String(size)) });
  return record;
}

/** A record with its time and offset, and nothing else yet. */
function readPlace(reader: Reader, batch: BatchBase): StoredRecord {
  const created = batch.firstTimestamp + reader.skip(1).varint();
  const offset = batch.baseOffset + reader.varint();
  return { timestamp: batch.appendTime ?? created, offset, key: null, value: null, headers: NO_HEADERS };
}

function readHeaders(reader: Reader): StoredRecord['headers'] {
  const count = reader.varint();
  if (count === 0) return NO_HEADERS;
  const headers: Record<string, Buffer> = Object.create(null);
  for (let left = count; left > 0; left--) {
    const name = reader.text(reader.varint());
    const value = reader.bytes(reader.varint());
    if (value) headers[name] = value;
  }
  return headers;
}
