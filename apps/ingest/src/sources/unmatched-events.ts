import { OPERATOR_TENANT } from '#surehook/domain';
import { Database, EVENT_STORE } from '#surehook/postgres';
import { Lifecycle, Settings } from '#surehook/runtime';
import { loadSources } from '#surehook/sources';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Counter } from 'prom-client';
import type { EventInput } from '../accept/event-input';
import type { NewRow } from '../accept/number-events';
import { addTallies, pruneUnmatched, type Tally } from './unmatched-store';

const SAVE_INTERVAL_MS = 1000;

const unmatched = new Counter({
  name: 'surehook_events_unmatched_total',
  help: 'New events that matched no endpoint',
  labelNames: ['source'],
});
// A series that starts at zero lets `rate` see its first increment.
unmatched.inc({ source: EVENT_STORE }, 0);

/**
 * Counts the events that match no endpoint, which is how a misread tenant or type looks. The counts are saved apart from
 * the events, so that no commit waits for another tenant's on a source's row.
 */
@Injectable()
export class UnmatchedEvents implements OnApplicationBootstrap {
  private readonly outboxes: Set<string>;
  private readonly unsaved = new Map<string, Tally>();

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
  ) {
    this.outboxes = new Set(loadSources(settings).outboxes.map(({ name }) => name));
  }

  onApplicationBootstrap(): void {
    const { lifecycle, settings, database } = this;
    lifecycle.every('counting unmatched events', SAVE_INTERVAL_MS, () => this.save());
    lifecycle.upkeep('pruning unmatched events', settings.pruneIntervalMs, () => pruneUnmatched(database));
    lifecycle.on('flush', () => this.save());
  }

  /** Takes the rows of a commit. */
  note(rows: NewRow[]): void {
    for (const { endpoints, candidate, id, type, accepted_at } of rows) {
      const { input } = candidate;
      // An operator need not subscribe to the notices.
      if (endpoints.length > 0 || input.tenantId === OPERATOR_TENANT) continue;
      const source = this.sourceOf(input);
      unmatched.inc({ source: source.name });
      this.add({ ...source, count: 1, accepted_at, tenant_id: input.tenantId, type, event_id: id });
    }
  }

  /** Any producer can claim to be an outbox, so only those of the sources file become labels. */
  private sourceOf({ outbox, topic }: EventInput): Pick<Tally, 'kind' | 'name'> {
    if (outbox && this.outboxes.has(outbox)) return { kind: 'outbox', name: outbox };
    return topic ? { kind: 'topic', name: topic } : { kind: 'event_store', name: EVENT_STORE };
  }

  private add(tally: Tally): void {
    const key = `${tally.kind} ${tally.name}`;
    const known = this.unsaved.get(key);
    const last = known && known.accepted_at > tally.accepted_at ? known : tally;
    this.unsaved.set(key, { ...last, count: tally.count + (known?.count ?? 0) });
  }

  private async save(): Promise<void> {
    const tallies = [...this.unsaved.values()];
    if (tallies.length === 0) return;
    this.unsaved.clear();
    try {
      await addTallies(this.database, tallies);
    } catch (error) {
      for (const tally of tallies) this.add(tally);
      throw error;
    }
  }
}
