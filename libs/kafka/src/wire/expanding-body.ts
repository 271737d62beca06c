import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { expand } from './codecs';

const YIELD_EVERY_BYTES = 2 ** 20;

/** The records of a compressed batch as a run of bytes, of which only what is asked for is in memory. */
export class ExpandingBody {
  /** Expanded, and not yet dropped. */
  bytes: Buffer = Buffer.alloc(0);
  private readonly pieces: AsyncIterator<Uint8Array, void>;
  private sinceYield = 0;

  constructor(codec: number, compressed: Buffer) {
    this.pieces = expand(codec, compressed);
  }

  /** Expands until `bytes` has this length, or the batch ends. */
  async fill(length: number): Promise<void> {
    const pieces = this.bytes.length > 0 ? [this.bytes] : [];
    for (let have = this.bytes.length; have < length;) {
      const piece = await this.nextPiece();
      if (!piece) break;
      pieces.push(piece);
      have += piece.length;
    }
    this.bytes = pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces);
  }

  /** Passes over bytes, which need not have been expanded yet. */
  async drop(length: number): Promise<void> {
    let left = length;
    while (left > this.bytes.length) {
      left -= this.bytes.length;
      const piece = await this.nextPiece();
      if (!piece) throw new Error('it ends too soon');
      this.bytes = piece;
    }
    this.bytes = this.bytes.subarray(left);
  }

  private async nextPiece(): Promise<Buffer | undefined> {
    // Most codecs never wait, and would keep heartbeats and requests from running.
    if (this.sinceYield >= YIELD_EVERY_BYTES) this.sinceYield = await yieldToOthers(0);
    const { value } = await this.pieces.next();
    if (!value) return undefined;
    this.sinceYield += value.length;
    return Buffer.from(value.buffer, value.byteOffset, value.length);
  }
}
