import { Injectable } from '@nestjs/common';
import { type JsonPart, validate } from '#surehook/domain';
import { ACCESS, type Caller, requireRole } from '#surehook/http';
import type { Receipt } from '../accept/event-input';
import { NewEvent, toInput } from './event-schema';
import { Publisher } from './publisher';

/** `POST /v1/events?find_tenant=true` for a client in this process, which is spared a second HTTP request for each event. */
@Injectable()
export class LocalPublisher {
  constructor(private readonly publisher: Publisher) {}

  async publish(caller: Caller, fields: object, data: JsonPart, traceparent?: string): Promise<Receipt> {
    requireRole(caller, ACCESS.publish);
    const inputs = [toInput(validate(NewEvent, { ...fields, data }), data)];
    await this.publisher.findTenants(caller, inputs);
    return (await this.publisher.publish(caller, inputs, traceparent))[0]!;
  }
}
