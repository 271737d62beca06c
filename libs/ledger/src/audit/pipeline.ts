import { GROUPS, type Kafka } from '#surehook/topics';
import { RETRY_TIERS } from '#surehook/domain';
import type { Offsets } from '#surehook/kafka';
import { eventSlotName, type Sql } from '#surehook/postgres';
import { log, pause } from '#surehook/runtime';
import { hasPassed } from './has-passed';

type Check = () => Promise<boolean>;

/**
 * Waits for a service to finish all that it had been given when the call was made. Each method answers whether it did
 * within `patienceMs`. A service that did not is not waited for again.
 */
export class Pipeline {
  readonly stalled = new Set<string>();

  constructor(
    private readonly sql: Sql,
    private readonly kafka: Kafka,
    private readonly patienceMs: number,
    readonly signal?: AbortSignal,
  ) {}

  /** Every committed event and replay item is in `deliveries`, or was lost with a slot. */
  relay(): Promise<boolean> {
    return this.waitFor('relay', async () => {
      const slot = await eventSlotName(this.sql);
      const [now] = await this.sql.query('SELECT pg_current_wal_lsn() AS lsn');
      const confirmed = 'SELECT FROM pg_replication_slots WHERE slot_name = $1 AND confirmed_flush_lsn >= $2';
      return async () => (await this.sql.query(confirmed, [slot, now!.lsn])).length > 0;
    });
  }

  /** Every retry that is due is in `deliveries`. */
  async scheduler(): Promise<boolean> {
    if (!(await this.consumer(GROUPS.scheduler, this.kafka.topics.facts))) return false;
    const now = Date.now();
    // A tier's end may be hours away, so the goal is the last record that has served its delay.
    const tiers = RETRY_TIERS.map(({ name, delayMs }) => {
      const topic = this.kafka.topics.retry(name);
      return this.waitFor(GROUPS.scheduler, async () =>
        this.reached(GROUPS.tiers, topic, await this.kafka.offsetsAt(topic, now - delayMs)),
      );
    });
    return (await Promise.all(tiers)).every(Boolean);
  }

  /** Every record of `deliveries` has become a fact or a backlog row. */
  delivery(): Promise<boolean> {
    return this.consumer(GROUPS.delivery, this.kafka.topics.deliveries);
  }

  /** Every fact is in the delivery log. */
  history(): Promise<boolean> {
    return this.consumer(GROUPS.history, this.kafka.topics.facts);
  }

  /** Every fact has been folded into its endpoint's health. */
  recovery(): Promise<boolean> {
    return this.consumer(GROUPS.recovery, this.kafka.topics.facts);
  }

  private consumer(group: string, topic: string): Promise<boolean> {
    return this.waitFor(group, async () => this.reached(group, topic, await this.kafka.endOffsets(topic)));
  }

  private reached(group: string, topic: string, targets: Offsets): Check {
    return async () => {
      // Commits first: read after the ends, a fresh one could lie past them.
      const committed = await this.kafka.committedOffsets(group, topic);
      const [starts, ends] = await Promise.all([this.kafka.startOffsets(topic), this.kafka.endOffsets(topic)]);
      return [...targets].every(([number, target]) =>
        hasPassed(target, {
          start: starts.get(number) ?? 0,
          end: ends.get(number) ?? 0,
          committed: committed.get(number),
        }),
      );
    };
  }

  private async waitFor(service: string, setGoal: () => Promise<Check>): Promise<boolean> {
    const deadline = Date.now() + this.patienceMs;
    let check: Check | undefined;
    for (let delayMs = 50; !this.stalled.has(service); delayMs = Math.min(delayMs * 1.5, 1000)) {
      try {
        check ??= await setGoal();
        if (await check()) return true;
      } catch (err) {
        log.debug({ err, service }, 'could not tell how far a service has come');
      }
      if (Date.now() > deadline || this.signal?.aborted) this.stalled.add(service);
      else await pause(delayMs, this.signal);
    }
    return false;
  }
}
