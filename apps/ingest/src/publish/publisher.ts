import { Injectable } from '@nestjs/common';
import { Conflict, Forbidden, maySee } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { Acceptor } from '../accept/acceptor';
import type { EventInput, Receipt } from '../accept/event-input';
import { CatalogCache } from '../catalog/catalog-cache';

/** Publishing over HTTP: all of a request's events are stored, or none. */
@Injectable()
export class Publisher {
  constructor(
    private readonly acceptor: Acceptor,
    private readonly catalog: CatalogCache,
  ) {}

  async publish(caller: Caller, inputs: EventInput[], traceparent?: string): Promise<Receipt[]> {
    const schemas = await this.catalog.enforced();
    const prefixOf = (index: number): string => (inputs.length > 1 ? `events.${index}.` : '');
    for (const input of inputs) {
      if (!maySee(caller, input.tenantId)) throw new Forbidden('forbidden', 'This key publishes for another tenant');
      input.traceparent ??= traceparent;
    }
    await schemas.require(inputs, prefixOf);
    this.catalog.addTags(inputs);
    const acceptances = await this.acceptor.accept(inputs, { atomic: true, limited: true });
    return acceptances.map((acceptance, index) => {
      if (!('clash' in acceptance)) return acceptance;
      const errors = [{ path: `${prefixOf(index)}${acceptance.field ?? 'id'}`, message: acceptance.clash }];
      throw new Conflict('id_conflict', acceptance.clash, { errors });
    });
  }
}
