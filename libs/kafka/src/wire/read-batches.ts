import { crc32c } from '../cluster/kafkajs';
import { Reader } from './bytes';
import { ExpandingBody } from './expanding-body';
import { type BatchBase, expandRecord, readRecord, RECORD_OVERHEAD_BYTES, type StoredRecord } from './read-record';
import { BATCH_HEADER_BYTES } from './write-batch';

export interface AbortedTransaction {
  producerId: number;
  firstOffset: number;
}

/** As many records as may be in memory at once. */
export interface Portion {
  records: StoredRecord[];
  /** Where to fetch next. Offsets have gaps, so this can be well past the last record. */
  next: number;
  /** The epoch of the leader that wrote the last batch. */
  epoch?: number;
}

/** The last portion is the generator's result, so that a caller knows at once that there is no more. */
export type Portions = AsyncGenerator<Portion, Portion>;

interface Batch extends BatchBase {
  epoch: number | undefined;
  attributes: number;
  lastOffset: number;
  producerId: number;
  count: number;
  body: Buffer;
}

const CODEC = 0x07;
const LOG_APPEND_TIME = 0x08;
const TRANSACTIONAL = 0x10;
const CONTROL = 0x20;
/** A batch's offset and length. */
const PREFIX_BYTES = 12;
const PORTION_BYTES = 4 * 2 ** 20;

/**
 * Decodes one partition's share of a fetch: the committed records from offset `from` on. At a batch that cannot be
 * read, it gives what came before, and then throws.
 */
export async function* readBatches(bytes: Buffer, from: number, aborted: AbortedTransaction[]): Portions {
  const isCommitted = transactionFilter(aborted);
  let portion: Portion = { records: [], next: from };
  let [weight, given] = [0, from];
  try {
    for (const batch of batchesOf(bytes)) {
      const codec = batch.attributes & CODEC;
      const body = codec ? new ExpandingBody(codec, batch.body) : new Reader(batch.body);
      for (let left = isCommitted(batch) ? batch.count : 0; left > 0; left--) {
        const [record, size] = body instanceof Reader ? [readRecord(body, batch), 0] : await expandRecord(body, batch);
        if (record.offset > batch.lastOffset) throw new Error("a record's offset lies outside its batch");
        if (record.offset < portion.next) continue;
        portion.records.push(record);
        portion.next = record.offset + 1;
        portion.epoch = batch.epoch;
        if ((weight += size + RECORD_OVERHEAD_BYTES) < PORTION_BYTES) continue;
        yield portion;
        [weight, given, portion] = [0, portion.next, { ...portion, records: [] }];
      }
      portion.next = Math.max(portion.next, batch.lastOffset + 1);
      portion.epoch = batch.epoch;
    }
  } catch (cause) {
    if (portion.next > given) yield portion;
    throw new Error(`the batch at offset ${portion.next} cannot be read: ${(cause as Error).message}`, { cause });
  }
  return portion;
}

/** Every portion, for a caller that reads on to the end. */
export async function* allOf(portions: Portions): AsyncGenerator<Portion> {
  yield yield* portions;
}

/** Tells, for each batch in turn, whether it holds records that a reader may see. */
function transactionFilter(aborted: AbortedTransaction[]): (batch: Batch) => boolean {
  const aborts = aborted.toSorted((a, b) => b.firstOffset - a.firstOffset);
  const aborting = new Set<number>();
  return ({ attributes, lastOffset, producerId }) => {
    while (aborts.length > 0 && aborts.at(-1)!.firstOffset <= lastOffset) aborting.add(aborts.pop()!.producerId);
    if (!(attributes & CONTROL)) return !(attributes & TRANSACTIONAL && aborting.has(producerId));
    aborting.delete(producerId);
    return false;
  };
}

function* batchesOf(bytes: Buffer): Generator<Batch> {
  for (const reader = new Reader(bytes); reader.left >= PREFIX_BYTES;) {
    const isFirst = reader.at === 0;
    const [baseOffset, length] = [reader.int64(), reader.int32()];
    // The broker cuts a fetch off at its byte limit, even within a batch, but always sends the first one whole.
    if (length > reader.left && !isFirst) return;
    yield readBatch(new Reader(reader.take(length)), baseOffset);
  }
}

function readBatch(reader: Reader, baseOffset: number): Batch {
  const epoch = reader.int32();
  const format = reader.littleEndian(1);
  if (format !== 2) throw new Error(`it is in message format ${format}, and only 2 (from Kafka 0.11 on) is read`);
  const checksum = reader.int32() >>> 0;
  if (checksum !== crc32c(reader.buffer.subarray(reader.at))) throw new Error('its checksum is wrong');
  const attributes = reader.int16();
  const lastOffset = baseOffset + reader.int32();
  const [firstTimestamp, maxTimestamp, producerId] = [reader.int64(), reader.int64(), reader.int64()];
  return {
    baseOffset,
    epoch: epoch < 0 ? undefined : epoch,
    attributes,
    lastOffset,
    firstTimestamp,
    appendTime: attributes & LOG_APPEND_TIME ? maxTimestamp : undefined,
    producerId,
    count: reader.skip(6).int32(),
    body: reader.buffer.subarray(BATCH_HEADER_BYTES - PREFIX_BYTES),
  };
}
