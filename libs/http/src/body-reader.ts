import { Injectable } from '@nestjs/common';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Invalid, TooLarge, Unavailable } from '#surehook/domain';

const MIB = 2 ** 20;
const MAX_HELD_BYTES = 64 * MIB;
/** A body up to this size is not counted, so large ones cannot crowd it out. */
const SMALL_BYTES = 64 * 1024;

/**
 * Reads bodies as bytes whatever their type: `data` must pass unparsed, and `curl -d` labels JSON as a form.
 * Fastify's parsers would read before the key is checked, and share no limit between requests.
 */
@Injectable()
export class BodyReader {
  private heldBytes = 0;

  /** The rest of a refused body is discarded as it comes: closing the connection could lose the answer. */
  read(request: IncomingMessage, response: ServerResponse, maxMib: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let [size, held] = [0, 0];
      const refuse = (refusal: Error): void => {
        request.off('data', take);
        chunks.length = 0;
        reject(refusal);
      };
      const tooLarge = (): void =>
        refuse(new TooLarge('request_too_large', `A request may have at most ${maxMib} MiB`));
      const take = (chunk: Buffer): void => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > maxMib * MIB) return tooLarge();
        if (size <= SMALL_BYTES) return;
        if (this.heldBytes + size - held > MAX_HELD_BYTES) {
          return refuse(new Unavailable('overloaded', 'Too many large requests are under way; try again'));
        }
        if (held === 0) response.once('close', () => (this.heldBytes -= held));
        this.heldBytes += size - held;
        held = size;
      };

      if (Number(request.headers['content-length']) > maxMib * MIB) return tooLarge();
      const cutOff = (): void => refuse(new Invalid('invalid_request', 'The connection closed before the body ended'));
      if (request.destroyed) return cutOff();
      request.on('data', take).on('error', cutOff);
      request.on('end', () => resolve(Buffer.concat(chunks.splice(0))));
    });
  }
}
