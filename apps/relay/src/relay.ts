import { OutboxDatabase } from '#surehook/outbox';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Kafka } from '#surehook/topics';
import { Database } from '#surehook/postgres';
import { loadOutboxes } from '#surehook/sources';
import { Health, Lifecycle, Settings } from '#surehook/runtime';
import { KAFKA_STALLED } from './courier';
import { EventStore } from './event-store/event-store';
import { announceAbandonedSlots } from './outbox/abandoned-slots';
import { Outbox } from './outbox/outbox';
import type { RelaySource } from './relay-source';
import { SourceRunner } from './source-runner';

const MINUTE_MS = 60_000;

@Injectable()
export class Relay implements OnApplicationBootstrap {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly kafka: Kafka,
    private readonly lifecycle: Lifecycle,
    private readonly health: Health,
  ) {}

  onApplicationBootstrap(): void {
    const { settings, database, kafka, lifecycle } = this;
    const outboxes = loadOutboxes(settings);
    const eventStore = this.start(new EventStore(settings.env.SUREHOOK_DATABASE_URL, database, kafka.topics));
    this.health.watch('relay', () => eventStore.fault);

    for (const source of outboxes) {
      const sql = new OutboxDatabase(source.url);
      lifecycle.on('close', () => sql.close());
      const outbox = this.start(new Outbox(source, sql, kafka.topics.events));
      // Any other fault is the outbox's own: it shows in the log, the metrics and the API, and leaves the process ready.
      this.health.watch(`outbox ${source.name}`, () => (outbox.fault === KAFKA_STALLED ? outbox.fault : undefined));
    }
    lifecycle.every('the search for abandoned slots', MINUTE_MS, () => announceAbandonedSlots(database, outboxes));
  }

  private start(source: RelaySource): SourceRunner {
    // A producer each, so that one source's backlog is never in front of another's rows.
    const producer = this.kafka.producer({ lingerMs: 0 });
    const runner = new SourceRunner(source, this.database, producer, this.settings.env.SUREHOOK_RELAY_TIMEOUT);
    const ended = runner.run(this.lifecycle.stopping);
    this.lifecycle.on('drain', () => ended);
    return runner;
  }
}
