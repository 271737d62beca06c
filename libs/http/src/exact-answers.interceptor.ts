import { type CallHandler, type ExecutionContext, Injectable, type NestInterceptor } from '@nestjs/common';
import { writeJson } from '#surehook/domain';
import type { FastifyReply } from 'fastify';
import { type Observable, tap } from 'rxjs';

/** For routes whose answers may hold `JsonText`. The others are spared the slower writer. */
@Injectable()
export class ExactAnswers implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    const useWriter = (answer: unknown): void => {
      if (answer !== undefined) void reply.type('application/json; charset=utf-8').serializer(writeJson);
    };
    return next.handle().pipe(tap(useWriter));
  }
}
