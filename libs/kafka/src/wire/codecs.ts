/*
 * A compressed batch can grow a thousandfold, so it is expanded piece by piece. The libraries for snappy, lz4 and zstd
 * expand all that they are given, and are therefore given one block at a time. Each loads at first use.
 */
/* eslint-disable @typescript-eslint/no-require-imports */
import { createGunzip } from 'node:zlib';
import { Reader } from './bytes';

type Codec = (compressed: Buffer) => AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The most that a codec may need in memory at once. zstd's highest level needs this much. */
const MAX_WINDOW_MIB = 128;

const SNAPPY_FRAMING = Buffer.from('\x82SNAPPY\0', 'latin1');
const LZ4_MAGIC = 0x184d2204;
const ZSTD_MAGIC = 0xfd2fb528;

// By the number in a batch's attributes.
const CODECS: Record<number, Codec> = {
  1: (compressed) => createGunzip({ chunkSize: 2 ** 16 }).end(compressed),
  2: snappy,
  3: lz4,
  4: zstd,
};

export async function* expand(codec: number, compressed: Buffer): AsyncGenerator<Uint8Array, void> {
  const run = CODECS[codec];
  if (!run) throw new Error(`compression codec ${codec} is unknown`);
  yield* run(compressed);
}

function checkWindow(codec: string, bytes: number): void {
  if (bytes <= MAX_WINDOW_MIB * 2 ** 20) return;
  throw new Error(`its ${codec} data needs ${Math.ceil(bytes / 2 ** 20)} MiB at once; the limit is ${MAX_WINDOW_MIB}`);
}

/** The Java client writes small blocks, each after its length. Other clients write the batch as one bare block. */
async function* snappy(compressed: Buffer): AsyncGenerator<Buffer> {
  const { decompress } = require('kafkajs-snappy')();
  const framed = compressed.subarray(0, SNAPPY_FRAMING.length).equals(SNAPPY_FRAMING);
  for (const reader = new Reader(compressed, framed ? 16 : 0); reader.left > 0;) {
    const block = reader.take(framed ? reader.int32() : reader.left);
    checkWindow('snappy', new Reader(block).unsignedVarint());
    yield await decompress(block);
  }
}

/** Kafka allows only frames whose blocks are independent of each other. */
function* lz4(compressed: Buffer): Generator<Buffer> {
  const { uncompressSync } = require('lz4-napi') as typeof import('lz4-napi');
  for (const reader = new Reader(compressed); reader.left > 0;) {
    if (reader.littleEndian(4) !== LZ4_MAGIC) throw new Error('its lz4 data has no frame');
    const flags = reader.littleEndian(1);
    const maxBlockBytes = Buffer.alloc(4);
    maxBlockBytes.writeUInt32LE(2 ** (8 + 2 * ((reader.littleEndian(1) >> 4) & 7)));
    reader.skip((flags & 0x08 ? 8 : 0) + (flags & 0x01 ? 4 : 0) + 1); // content size, dictionary, checksum
    for (let header = reader.littleEndian(4); header !== 0; header = reader.littleEndian(4)) {
      const block = reader.take(header & 0x7fffffff);
      const isUncompressed = header >= 2 ** 31;
      yield isUncompressed ? block : uncompressSync(Buffer.concat([maxBlockBytes, block]));
      if (flags & 0x10) reader.skip(4); // the block's checksum
    }
    if (flags & 0x04) reader.skip(4); // the content's checksum
  }
}

function* zstd(compressed: Buffer): Generator<Uint8Array> {
  const { Decompress } = require('fzstd') as typeof import('fzstd');
  for (const reader = new Reader(compressed); reader.left > 0;) {
    const expanded: Uint8Array[] = [];
    const frame = new Decompress((piece) => expanded.push(piece));
    let pushed = reader.at;
    const { windowBytes, checksumBytes } = readZstdHeader(reader);
    checkWindow('zstd', windowBytes);
    for (let last = false; !last;) {
      const header = reader.littleEndian(3);
      const repeatsOneByte = ((header >> 1) & 3) === 1;
      last = (header & 1) === 1;
      reader.take((repeatsOneByte ? 1 : header >> 3) + (last ? checksumBytes : 0));
      frame.push(compressed.subarray(pushed, reader.at), last);
      pushed = reader.at;
      yield* expanded.splice(0);
    }
  }
}

/** RFC 8878, section 3.1.1.1. */
function readZstdHeader(reader: Reader): { windowBytes: number; checksumBytes: number } {
  if (reader.littleEndian(4) !== ZSTD_MAGIC) throw new Error('its zstd data has no frame');
  const flags = reader.littleEndian(1);
  const isOneSegment = (flags & 0x20) !== 0;
  const window = isOneSegment ? 0 : reader.littleEndian(1);
  reader.skip([0, 1, 2, 4][flags & 3]!); // dictionary
  const contentBytes = reader.littleEndian([isOneSegment ? 1 : 0, 2, 4, 8][flags >> 6]!);
  const windowBytes = isOneSegment ? contentBytes : 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8);
  return { windowBytes, checksumBytes: flags & 0x04 ? 4 : 0 };
}
