import { compressFrameSync } from 'lz4-napi';
import { gzipSync } from 'node:zlib';
import snappy from 'kafkajs-snappy';
import { crc32c } from '../src/cluster/kafkajs';
import { Writer } from '../src/wire/bytes';
import { allOf, readBatches } from '../src/wire/read-batches';
import { BATCH_HEADER_BYTES, recordSize, writeBatch } from '../src/wire/write-batch';

export const NOW = 1_783_156_462_000;
export const CODECS = ['gzip', 'snappy', 'lz4', 'zstd'];

export function batchOf(records, baseOffset = 0) {
  const writer = new Writer(records.reduce((size, record) => size + recordSize(record), BATCH_HEADER_BYTES));
  writeBatch(writer, records, NOW);
  writer.buffer.writeBigInt64BE(BigInt(baseOffset));
  return writer.written;
}

/** Mends the length and the checksum of a batch that has been changed. */
export function sealed(batch) {
  batch.writeInt32BE(batch.length - 12, 8);
  batch.writeUInt32BE(crc32c(batch.subarray(21)), 17);
  return batch;
}

export function withBody(batch, codec, body) {
  const changed = Buffer.concat([batch.subarray(0, BATCH_HEADER_BYTES), body]);
  changed.writeInt16BE(CODECS.indexOf(codec) + 1, 21);
  return sealed(changed);
}

/** Node has no zstd compressor, but a frame may hold its blocks as they are. */
function zstdFrame(body) {
  const parts = [Buffer.from('28b52ffd0038', 'hex')];
  for (let at = 0; at < body.length; at += 2 ** 17) {
    const [block, header] = [body.subarray(at, at + 2 ** 17), Buffer.alloc(3)];
    header.writeUIntLE(block.length * 8 + Number(at + block.length === body.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

const COMPRESS = {
  gzip: (body) => gzipSync(body, { level: 1 }),
  snappy: (buffer) => snappy().compress({ buffer }),
  lz4: (body) => compressFrameSync(body, { contentChecksum: true, blockChecksums: true }),
  zstd: zstdFrame,
};

export async function compressed(codec, batch) {
  return withBody(batch, codec, await COMPRESS[codec](batch.subarray(BATCH_HEADER_BYTES)));
}

/** Everything that can be read of fetched bytes, and the error that ended it. */
export async function read(bytes, from = 0) {
  const result = { portions: [], records: [], next: from, error: undefined };
  try {
    for await (const { records, next } of allOf(readBatches(bytes, from, []))) {
      result.portions.push(records.length);
      result.records.push(...records);
      result.next = next;
    }
  } catch (error) {
    result.error = error.message;
  }
  return result;
}
