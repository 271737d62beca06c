import { Injectable } from '@nestjs/common';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Invalid, TooLarge, Unavailable } from '#surehook/domain';
import { BodyBudget, type Upload } from './body-budget';

const MIB = 2 ** 20;

/**
 * Reads bodies as bytes whatever their type: `data` must pass unparsed, and `curl -d` labels JSON as a form.
 * Fastify's parsers would read before the key is checked, and share no limit between requests.
 */
@Injectable()
export class BodyReader {
  private readonly budget = new BodyBudget();

  /** The rest of a refused body is discarded as it comes: closing the connection could lose the answer. */
  read(request: IncomingMessage, response: ServerResponse, maxMib: number, tenantId?: string): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const refuse = (refusal: Error): void => {
        request.off('data', take);
        chunks.length = 0;
        this.budget.release(upload);
        reject(refusal);
      };
      const tooLarge = (): void =>
        refuse(new TooLarge('request_too_large', `A request may have at most ${maxMib} MiB`));
      const upload: Upload = {
        tenantId,
        declaredBytes: Number(request.headers['content-length'] ?? 0),
        evict: () => refuse(new Unavailable('overloaded', 'Too many large requests are under way; try again')),
      };
      const take = (chunk: Buffer): void => {
        chunks.push(chunk);
        size += chunk.length;
        if (size > maxMib * MIB) tooLarge();
        else if (!this.budget.grow(upload, size, performance.now())) upload.evict();
      };

      if (upload.declaredBytes > maxMib * MIB) return tooLarge();
      const cutOff = (): void => refuse(new Invalid('invalid_request', 'The connection closed before the body ended'));
      if (request.destroyed) return cutOff();
      response.once('close', () => this.budget.release(upload));
      request.on('data', take).on('error', cutOff);
      request.on('end', () => {
        this.budget.complete(upload);
        resolve(Buffer.concat(chunks.splice(0)));
      });
    });
  }
}
