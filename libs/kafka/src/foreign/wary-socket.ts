import { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';

/** Room for the layout of a topic with some 4,000 partitions, which is the longest answer that a writer needs. */
const MAX_ANSWER_BYTES = 256 * 1024;
/** Far above one request, and a writer has one under way at a time. */
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;
const SIZE_BYTES = 4;

/**
 * What kafkajs is given in place of the socket to a broker that is not ours. kafkajs buffers an answer of any announced
 * size, loops for ever on a negative one, and throws from its listener. This passes it one whole answer for each request.
 */
export class WarySocket extends EventEmitter {
  private awaited = 0;
  /** The size of the next answer, and once that is known the answer with its size in front. */
  private answer = Buffer.alloc(SIZE_BYTES);
  private filled = 0;

  constructor(private readonly socket: Socket) {
    super();
    socket.on('data', (chunk: Buffer) => {
      try {
        this.take(chunk);
      } catch (error) {
        socket.destroy(error as Error);
      }
    });
    socket.on('error', (error) => this.emit('error', error)).on('end', () => this.emit('end'));
  }

  write(request: Buffer): void {
    if (this.socket.writableLength > MAX_UNSENT_BYTES) this.socket.destroy(new Error('it answers without reading'));
    this.awaited++;
    this.socket.write(request);
  }

  end(): void {
    this.socket.destroy();
  }

  unref(): void {}

  private take(chunk: Buffer): void {
    for (let at = 0; at < chunk.length;) {
      if (this.awaited === 0) throw new Error('it sent an answer that was not asked for');
      const copied = chunk.copy(this.answer, this.filled, at);
      at += copied;
      this.filled += copied;
      if (this.filled < this.answer.length) return;
      if (this.filled === SIZE_BYTES) this.makeRoom(this.answer.readInt32BE());
      else this.passOn();
    }
  }

  private makeRoom(size: number): void {
    if (size < 4 || size > MAX_ANSWER_BYTES) {
      throw new Error(`it announced an answer of ${size} bytes, so it may expect TLS, or be no Kafka broker`);
    }
    this.answer = Buffer.alloc(SIZE_BYTES + size);
    this.answer.writeInt32BE(size);
  }

  private passOn(): void {
    const { answer } = this;
    [this.answer, this.filled] = [Buffer.alloc(SIZE_BYTES), 0];
    this.awaited--;
    this.emit('data', answer);
  }
}
