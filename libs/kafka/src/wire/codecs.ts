/* eslint-disable @typescript-eslint/no-require-imports */
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';

type Decompress = (compressed: Buffer) => Promise<Buffer>;

// By the number in a batch's attributes. Each loads at first use: most installs meet none of them.
const CODECS: Record<number, Decompress> = {
  1: promisify(gunzip),
  2: (compressed) => require('kafkajs-snappy')().decompress(compressed),
  3: (compressed) => (require('lz4-napi') as typeof import('lz4-napi')).decompressFrame(compressed),
  4: async (compressed) => Buffer.from((require('fzstd') as typeof import('fzstd')).decompress(compressed)),
};

export function decompress(codec: number, compressed: Buffer): Promise<Buffer> {
  const run = CODECS[codec];
  if (!run) throw new Error(`Compression codec ${codec} is unknown`);
  return run(compressed);
}
