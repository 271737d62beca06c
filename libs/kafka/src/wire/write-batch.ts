import { crc32c } from '../cluster/kafkajs';
import { varintSize, type Writer } from './bytes';

export interface RecordContent {
  key?: string | Buffer;
  /** Null makes a tombstone. */
  value: string | Buffer | null;
  headers?: Record<string, string | Buffer | null | undefined>;
}

export const BATCH_HEADER_BYTES = 61;
const MAX_RECORD_FRAMING_BYTES = 12;

/** An upper bound on what a record takes in a batch. */
export function recordSize(record: RecordContent): number {
  return MAX_RECORD_FRAMING_BYTES + contentSize(record);
}

/** Writes an uncompressed record batch (format 2), with no producer id: see the producer for why. */
export function writeBatch(writer: Writer, records: readonly RecordContent[], timestamp: number): void {
  const start = writer.at;
  writer.int64(0).int32(0).int32(-1).int8(2).int32(0); // base offset, length, leader epoch, format, checksum
  const checksummed = writer.at;
  writer.int16(0).int32(records.length - 1); // attributes, last offset
  writer.int64(timestamp).int64(timestamp);
  writer.int64(-1).int16(-1).int32(-1); // producer id, epoch and sequence
  writer.int32(records.length);
  records.forEach((record, index) => writeRecord(writer, record, index));
  writer.buffer.writeInt32BE(writer.at - start - 12, start + 8);
  writer.buffer.writeUInt32BE(crc32c(writer.buffer.subarray(checksummed, writer.at)), checksummed - 4);
}

function writeRecord(writer: Writer, record: RecordContent, index: number): void {
  writer.varint(2 + varintSize(index) + contentSize(record));
  writer.int8(0).varint(0).varint(index); // attributes, then time and offset within the batch
  writeField(writer, record.key);
  writeField(writer, record.value);
  const headers = headersOf(record);
  writer.varint(headers.length);
  for (const [name, value] of headers) {
    writeField(writer, name);
    writeField(writer, value);
  }
}

type Field = string | Buffer | null | undefined;

function writeField(writer: Writer, field: Field): void {
  if (field == null) writer.varint(-1);
  else writer.varint(Buffer.byteLength(field)).bytes(field);
}

function fieldSize(field: Field): number {
  const length = field == null ? 0 : Buffer.byteLength(field);
  return varintSize(length) + length;
}

function contentSize(record: RecordContent): number {
  const headers = headersOf(record);
  let size = fieldSize(record.key) + fieldSize(record.value) + varintSize(headers.length);
  for (const [name, value] of headers) size += fieldSize(name) + fieldSize(value);
  return size;
}

function headersOf({ headers }: RecordContent): [string, Field][] {
  return headers ? Object.entries(headers).filter(([, value]) => value != null) : [];
}
