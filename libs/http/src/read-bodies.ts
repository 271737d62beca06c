import type { FastifyInstance } from 'fastify';
import readBody from 'raw-body';
import { MAX_REQUEST_BYTES } from './problem.filter';

const METHODS = ['POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

/**
 * Bodies stay bytes whatever their type: `data` must pass unparsed, and `curl -d` labels JSON as a form.
 * Fastify's own parsers are kept out of it. Their `AsyncResource.bind` keeps each request alive until a full collection.
 */
export function readBodies(fastify: FastifyInstance): void {
  for (const method of METHODS) fastify.addHttpMethod(method, { hasBody: false, overrideExisting: true });
  fastify.addHook('preValidation', (request, reply, done) => {
    if (!METHODS.includes(request.method)) return done();
    readBody(request.raw, { limit: MAX_REQUEST_BYTES, length: request.headers['content-length'] }, (error, body) => {
      // The rest of a refused body may still be on its way.
      if (error) reply.header('connection', 'close');
      request.body = body;
      done(error ?? undefined);
    });
  });
}
