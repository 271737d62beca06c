import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import { isOutage, log } from '#surehook/runtime';
import type { FastifyReply } from 'fastify';
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import {
  Conflict,
  Forbidden,
  Gone,
  Invalid,
  NotFound,
  RateLimited,
  TooLarge,
  Unauthenticated,
  Unavailable,
} from '#surehook/domain';

export const Problem = z
  .looseObject({
    title: z.string(),
    status: z.int(),
    code: z.string(),
    detail: z.string(),
    errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: 'Problem' });

const STATUSES = [
  [Invalid, 400],
  [Unauthenticated, 401],
  [Forbidden, 403],
  [NotFound, 404],
  [Conflict, 409],
  [Gone, 410],
  [TooLarge, 413],
  [RateLimited, 429],
  [Unavailable, 503],
] as const;

export function problemOf(error: unknown): { status: number; code: string; detail: string } {
  for (const [kind, status] of STATUSES) {
    if (error instanceof kind) return { ...error.extra, status, code: error.code, detail: error.message };
  }
  // What Nest and Fastify turn down before a controller is reached.
  const status = error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status !== undefined && status < 500) {
    return { status, code: status === 404 ? 'not_found' : 'invalid_request', detail: (error as Error).message };
  }
  if (isOutage(error)) return { status: 503, code: 'unavailable', detail: 'Postgres is not available; try again' };
  log.error({ err: error }, 'a request failed');
  return { status: 500, code: 'internal_error', detail: "Something failed on Surehook's side; its log has the cause" };
}

export function sendProblem(error: unknown, reply: FastifyReply): void {
  const problem = problemOf(error);
  if (problem.status === 503) reply.header('retry-after', '1');
  if (error instanceof RateLimited) reply.header('retry-after', String(Math.ceil(error.retryAfterMs / 1000)));
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  void reply
    .status(problem.status)
    .type('application/problem+json')
    .send({ title: STATUS_CODES[problem.status], ...problem });
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    // The consumers share this app's filters, and must see their handlers' errors.
    if (host.getType() !== 'http') throw error;
    sendProblem(error, host.switchToHttp().getResponse());
  }
}
