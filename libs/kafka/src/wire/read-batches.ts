import { Reader } from './bytes';
import { decompress } from './codecs';
import { BATCH_HEADER_BYTES } from './write-batch';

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

export interface AbortedTransaction {
  producerId: number;
  firstOffset: number;
}

export interface Decoded {
  records: StoredRecord[];
  /** Where to fetch next. Offsets have gaps, so this can be well past the last record. */
  next: number;
}

const CODEC = 0x07;
const LOG_APPEND_TIME = 0x08;
const TRANSACTIONAL = 0x10;
const CONTROL = 0x20;
const NO_HEADERS: StoredRecord['headers'] = Object.freeze(Object.create(null));

/** Compressed batches can grow a thousandfold, so decoding stops here and the rest is fetched again. */
const MAX_DECODED_BYTES = 4 * 2 ** 20;

/** Decodes one partition's share of a fetch: the committed records from offset `from` on. */
export async function readBatches(bytes: Buffer, from: number, aborted: AbortedTransaction[]): Promise<Decoded> {
  const decoded: Decoded = { records: [], next: from };
  const aborts = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<number>();
  let decodedBytes = 0;
  for (let at = 0; at + BATCH_HEADER_BYTES <= bytes.length && decodedBytes < MAX_DECODED_BYTES;) {
    const batch = readHeader(new Reader(bytes, at));
    // The broker cuts a fetch off at its byte limit, even within a batch.
    if (batch.end > bytes.length) break;
    while (aborts.length > 0 && aborts.at(-1)!.firstOffset <= batch.lastOffset) aborting.add(aborts.pop()!.producerId);

    if (batch.attributes & CONTROL) {
      aborting.delete(batch.producerId);
    } else if (batch.count > 0 && !(batch.attributes & TRANSACTIONAL && aborting.has(batch.producerId))) {
      const stored = bytes.subarray(at + BATCH_HEADER_BYTES, batch.end);
      const body = batch.attributes & CODEC ? await decompress(batch.attributes & CODEC, stored) : stored;
      const reader = new Reader(body);
      for (let left = batch.count; left > 0; left--) {
        const record = readRecord(reader, batch);
        if (record.offset >= from) decoded.records.push(record);
      }
      decodedBytes += body.length;
    }
    decoded.next = Math.max(decoded.next, batch.lastOffset + 1);
    at = batch.end;
  }
  return decoded;
}

type BatchHeader = ReturnType<typeof readHeader>;

function readHeader(reader: Reader) {
  const baseOffset = reader.int64();
  const end = reader.int32() + reader.at;
  const format = reader.buffer[reader.at + 4];
  if (format !== 2) throw new Error(`Offset ${baseOffset} is in message format ${format}, from before Kafka 0.11`);
  const attributes = reader.skip(9).int16();
  const lastOffset = baseOffset + reader.int32();
  const firstTimestamp = reader.int64();
  const maxTimestamp = reader.int64();
  const producerId = reader.int64();
  const count = reader.skip(6).int32();
  return { baseOffset, end, attributes, lastOffset, firstTimestamp, maxTimestamp, producerId, count };
}

function readRecord(reader: Reader, batch: BatchHeader): StoredRecord {
  reader.varint(); // length
  const created = batch.firstTimestamp + reader.skip(1).varint();
  return {
    timestamp: batch.attributes & LOG_APPEND_TIME ? batch.maxTimestamp : created,
    offset: batch.baseOffset + reader.varint(),
    key: reader.bytes(reader.varint()),
    value: reader.bytes(reader.varint()),
    headers: readHeaders(reader),
  };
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
