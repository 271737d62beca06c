import { Injectable } from '@nestjs/common';
import { Conflict, Forbidden, maySee, NotFound } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { lookUpTenants } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Batcher } from '#surehook/runtime';
import { Acceptor } from '../accept/acceptor';
import type { EventInput, Receipt } from '../accept/event-input';
import { CatalogCache } from '../catalog/catalog-cache';

/** Publishing over HTTP: all of a request's events are stored, or none. */
@Injectable()
export class Publisher {
  // Batched, not cached, like keys: a tenant that was erased or renamed is not found from then on.
  private readonly lookups = new Batcher((names: string[]) => lookUpTenants(this.database.hot, names));

  constructor(
    private readonly database: Database,
    private readonly acceptor: Acceptor,
    private readonly catalog: CatalogCache,
  ) {}

  /** Replaces each input's `tenantId`, which may be a second name, by the id of the tenant that is known by it. */
  async findTenants(caller: Caller, inputs: EventInput[]): Promise<void> {
    const ids = await Promise.all(inputs.map(({ tenantId }) => this.lookups.add(tenantId)));
    for (const [index, id] of ids.entries()) {
      if (id === undefined || !maySee(caller, id)) throw new NotFound('tenant');
      inputs[index]!.tenantId = id;
    }
  }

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
