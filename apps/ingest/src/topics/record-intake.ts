import { Conflict } from '#surehook/domain';
import { Injectable } from '@nestjs/common';
import { Counter } from 'prom-client';
import { Acceptor } from '../accept/acceptor';
import type { EventInput, Receipt } from '../accept/event-input';
import { CatalogCache } from '../catalog/catalog-cache';
import { schemasOf } from '../registry/unframe';
import type { InputRecord } from './input-record';
import { InputTopics } from './input-topics';
import { type Fault, readInput } from './read-input';
import type { Skipped } from './where';

const skipped = new Counter({
  name: 'surehook_records_skipped_total',
  help: "Records that their source's `where` left out",
  labelNames: ['topic'],
});

@Injectable()
export class RecordIntake {
  constructor(
    private readonly topics: InputTopics,
    private readonly catalog: CatalogCache,
    private readonly acceptor: Acceptor,
  ) {}

  /**
   * Accepts the records of one source that are events, in order. A record's fault is a value; our own, such as an
   * outage, throws.
   */
  async take(records: InputRecord[]): Promise<(Receipt | Fault | Skipped)[]> {
    if (!records[0]) return [];
    const source = this.topics.sources.get(records[0].topic)!;
    const decoders = await this.topics.registries.get(records[0].topic)?.decoders(schemasOf(records, source));
    const schemas = await this.catalog.enforced();
    const readings = records.map((record) => readInput(record, source, decoders));
    const events = readings.filter((reading): reading is EventInput => 'data' in reading);
    const misfits = await schemas.refusals(events);
    const inputs = events.filter((event) => !misfits.has(event));
    this.catalog.addTags(inputs);
    const acceptances = inputs.length > 0 ? await this.acceptor.accept(inputs, { atomic: false }) : [];
    let next = 0;
    return readings.map((reading) => {
      if ('skipped' in reading) skipped.inc({ topic: records[0]!.topic });
      if (!('data' in reading)) return reading;
      const misfit = misfits.get(reading);
      if (misfit) return { refusal: misfit, tenantId: reading.tenantId };
      const acceptance = acceptances[next++]!;
      if (!('clash' in acceptance)) return acceptance;
      return { refusal: new Conflict('id_conflict', acceptance.clash), tenantId: reading.tenantId };
    });
  }
}
