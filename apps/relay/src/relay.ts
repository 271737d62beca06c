import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Kafka } from '#surehook/kafka';
import { Database } from '#surehook/postgres';
import { Health, Lifecycle, Settings } from '#surehook/runtime';
import { EventStore } from './event-store/event-store';
import type { Source } from './source';
import { SourceRunner } from './source-runner';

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
    const { settings, database, kafka } = this;
    const eventStore = this.start(new EventStore(settings.env.SUREHOOK_DATABASE_URL, database, kafka.topics));
    this.health.watch('relay', () => eventStore.fault);
  }

  private start(source: Source): SourceRunner {
    // A producer each, so that one source's backlog is never in front of another's rows.
    const producer = this.kafka.producer({ lingerMs: 0 });
    const runner = new SourceRunner(source, this.database, producer, this.settings.env.SUREHOOK_RELAY_TIMEOUT);
    const ended = runner.run(this.lifecycle.stopping);
    this.lifecycle.on('drain', () => ended);
    return runner;
  }
}
