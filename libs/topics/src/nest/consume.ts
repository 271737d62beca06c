import { applyDecorators, Catch, type InjectionToken, type RpcExceptionFilter, UseFilters } from '@nestjs/common';
import { EventPattern } from '@nestjs/microservices';
import { type Observable, throwError } from 'rxjs';

export const KAFKA_TRANSPORT = Symbol('Kafka');

/** Without it, Nest hands the transport "Internal server error" in place of what the handler threw. */
@Catch()
class PassErrorOn implements RpcExceptionFilter {
  catch(error: unknown): Observable<never> {
    return throwError(() => error);
  }
}

let patterns = 0;

/**
 * Marks a controller's `(records: ConsumedRecord[]) => Promise<void>`. `subscription` names a provider whose value is a
 * `Subscription`, or a list of them that share the method.
 */
export function Consume(subscription: InjectionToken): MethodDecorator {
  // Nest chains handlers that share a pattern, and services in one process may well share a class name.
  return applyDecorators(
    EventPattern(`kafka-${patterns++}`, KAFKA_TRANSPORT, { subscription }),
    UseFilters(new PassErrorOn()),
  );
}
