import { RETRY_TIERS } from '#surehook/domain';
import type { TopicPlan } from '#surehook/kafka';
import type { SettingValues } from '#surehook/runtime';

/** The most that a record on `events` may hold in its key, value and headers. */
export const MAX_EVENT_RECORD_BYTES = 2 * 2 ** 20;

const BATCH_FRAMING_BYTES = 1024;
const WEEK_MS = 7 * 24 * 3600_000;
const MAX_RETRY_PARTITIONS = 3;

export class Topics {
  readonly events: string;
  readonly deliveries: string;
  readonly facts: string;

  constructor(private readonly prefix: string) {
    this.events = `${prefix}.events`;
    this.deliveries = `${prefix}.deliveries`;
    this.facts = `${prefix}.facts`;
  }

  retry(tierName: string): string {
    return `${this.prefix}.retry.${tierName}`;
  }

  get all(): string[] {
    return [this.events, this.deliveries, this.facts, ...RETRY_TIERS.map(({ name }) => this.retry(name))];
  }
}

type Sizing = Pick<SettingValues, 'SUREHOOK_KAFKA_PARTITIONS' | 'SUREHOOK_MAX_AGE' | 'SUREHOOK_RETENTION'>;

export function planTopics(topics: Topics, { env }: { env: Sizing }): TopicPlan[] {
  // Set on each topic, because a cluster's defaults may compact, or forget within hours.
  const keptFor = (ms: number): TopicPlan['config'] => ({ 'cleanup.policy': 'delete', 'retention.ms': ms });
  const work = keptFor(Math.max(WEEK_MS, env.SUREHOOK_MAX_AGE));
  const partitions = env.SUREHOOK_KAFKA_PARTITIONS;
  return [
    {
      name: topics.events,
      partitions,
      config: { ...work, 'max.message.bytes': MAX_EVENT_RECORD_BYTES + BATCH_FRAMING_BYTES },
    },
    { name: topics.deliveries, partitions, config: work },
    { name: topics.facts, partitions, config: keptFor(env.SUREHOOK_RETENTION + env.SUREHOOK_MAX_AGE) },
    ...RETRY_TIERS.map(({ name }) => ({
      name: topics.retry(name),
      partitions: Math.min(partitions, MAX_RETRY_PARTITIONS),
      config: work,
    })),
  ];
}
