import { Injectable } from '@nestjs/common';
import { type Caller, Conflict, Forbidden, maySee } from '#surehook/http';
import { Acceptor } from '../accept/acceptor';
import type { EventInput, Receipt } from '../accept/event-input';

/** Publishing over HTTP: all of a request's events are stored, or none. */
@Injectable()
export class Publisher {
  constructor(private readonly acceptor: Acceptor) {}

  async publish(caller: Caller, inputs: EventInput[], traceparent?: string): Promise<Receipt[]> {
    for (const input of inputs) {
      if (!maySee(caller, input.tenantId)) throw new Forbidden('forbidden', 'This key publishes for another tenant');
      input.traceparent ??= traceparent;
    }
    const acceptances = await this.acceptor.accept(inputs, { atomic: true });
    return acceptances.map((acceptance, index) => {
      if (!('clash' in acceptance)) return acceptance;
      const errors = [{ path: inputs.length > 1 ? `events.${index}.id` : 'id', message: acceptance.clash }];
      throw new Conflict('id_conflict', acceptance.clash, { errors });
    });
  }
}
