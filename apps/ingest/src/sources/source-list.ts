import { Kafka } from '#surehook/topics';
import type { KafkaClient, Subscription } from '#surehook/kafka';
import { Database, EVENT_STORE } from '#surehook/postgres';
import { loadSources } from '#surehook/sources';
import { answeredWithin, PROBE_TIMEOUT_MS, Settings } from '#surehook/runtime';
import { Injectable } from '@nestjs/common';
import { InputTopics } from '../topics/input-topics';
import type { Source } from './source';
import { readUnmatched } from './unmatched-store';

type SourceState = Omit<Source, 'unmatched'>;

interface Report extends Pick<Source, 'name' | 'state' | 'error' | 'lag' | 'retained_wal_bytes' | 'slot_lost_at'> {
  slot: string | null;
  reported_at: Date | null;
}

/** Rejects if the group could not read the topic. */
async function lagOfReader(kafka: KafkaClient, groupId: string, topic: string): Promise<number> {
  const fault = await kafka.readFault(groupId, topic);
  if (fault) throw new Error(fault);
  return kafka.groupLag(groupId, topic);
}

/** Asked of ingest and not of the relay, so that there is an answer when every relay is down. */
@Injectable()
export class SourceList {
  private readonly modes: Map<string, Source['mode']>;

  constructor(
    settings: Settings,
    private readonly database: Database,
    private readonly kafka: Kafka,
    private readonly topics: InputTopics,
  ) {
    const outboxes = loadSources(settings).outboxes.map(({ name, mode }) => [name, mode] as const);
    this.modes = new Map([[EVENT_STORE, 'cdc'], ...outboxes]);
  }

  async all(): Promise<Source[]> {
    const topics = [...this.topics.subscriptions].map(([name, subscription]) => this.topic(name, subscription));
    const sources = [...(await this.relayed()), ...(await Promise.all(topics))];
    const unmatchedOf = await readUnmatched(this.database);
    return sources.map((source) => ({ ...source, unmatched: unmatchedOf(source) }));
  }

  private async relayed(): Promise<SourceState[]> {
    const rows = await this.database.query<Report>('SELECT * FROM surehook.relay_sources ORDER BY name');
    const unlisted = rows.filter(({ slot, state }) => slot || state !== 'stopped').map(({ name }) => name);
    return [...new Set([...this.modes.keys(), ...unlisted])].map((name) => {
      const report = rows.find((row) => row.name === name);
      const mode = this.modes.get(name) ?? null;
      // A stopped source's figures are those of its last report, and only grow.
      const current = report?.state === 'stopped' ? undefined : report;
      const silence = mode
        ? { state: 'stopped' as const, error: 'No relay reads it: start one, with this sources file' }
        : { state: 'abandoned' as const, error: `Its slot fills its disk: run surehook outbox drop ${name} --url URL` };
      const { state, error } = current ?? silence;
      return {
        kind: name === EVENT_STORE ? 'event_store' : 'outbox',
        name,
        mode,
        state,
        error,
        lag: current?.lag ?? null,
        lag_unit: mode === 'poll' ? 'rows' : 'bytes',
        retained_wal_bytes: current?.retained_wal_bytes ?? null,
        slot_lost_at: report?.slot_lost_at ?? null,
        checked_at: report?.reported_at ?? null,
      };
    });
  }

  private async topic(name: string, { group, topics }: Subscription): Promise<SourceState> {
    const client = this.topics.clusters.get(name) ?? this.kafka;
    const error = this.topics.registries.get(name)?.problem ?? null;
    const asked = lagOfReader(client, this.kafka.group(group), topics[0]!);
    const health = await answeredWithin(PROBE_TIMEOUT_MS, 'Kafka', asked).then(
      (lag) => ({ state: error ? ('failing' as const) : ('running' as const), error, lag }),
      (error: Error) => ({ state: 'failing' as const, error: `Cannot read the topic: ${error.message}`, lag: null }),
    );
    const slot = { mode: null, retained_wal_bytes: null, slot_lost_at: null };
    return { kind: 'topic', name, ...health, lag_unit: 'records', ...slot, checked_at: new Date() };
  }
}
