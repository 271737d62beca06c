import { log, publicCause } from '#surehook/runtime';
import { Cluster, type ClusterAccess } from '../cluster/cluster';
import { errorType } from '../cluster/kafkajs';
import { edgeOffsets } from '../cluster/offsets';
import { groupBy } from '../group-by';
import { Trouble } from '../trouble';
import { Wakeup } from '../wakeup';
import { Dispatcher } from './dispatcher';
import { Fetcher } from './fetcher';
import { Holdings } from './holdings';
import { Member } from './member';
import { watchLag } from './metrics';
import { Partition } from './partition';
import { StartingOffsets } from './starting-offsets';
import type { RecordHandler, Subscription } from './subscription';

const COMMIT_INTERVAL_MS = 500;
const HEARTBEAT_INTERVAL_MS = 1000;
const SURVEY_INTERVAL_MS = 15_000;
/** How long a rebalance waits for work in progress, which the next owner would otherwise repeat. */
const HANDOVER_MS = 500;
const LEAVE_MS = 3000;
const UNREADABLE = /^(UNKNOWN_TOPIC|INVALID_TOPIC)|AUTHORIZATION/;

/** Keeps one subscription's place in its group. Heartbeats and commits never wait for the handler. */
export class Consumer {
  private readonly holdings = new Holdings();
  private readonly cluster: Cluster;
  private readonly member: Member;
  private readonly starts: StartingOffsets;
  private readonly fetcher: Fetcher;
  private readonly dispatcher: Dispatcher;
  private readonly trouble: Trouble;
  private readonly closing = new Wakeup();
  private readonly unwatchLag: () => void;
  private joined = false;
  private closed = false;
  private heardAt = 0;
  /** The last generation whose assignment this member took up. */
  private ownedGeneration?: number;
  private groupProblem?: unknown;
  private readonly running: Promise<void>;

  constructor(
    access: ClusterAccess & { sessionTimeoutMs: number },
    groupId: string,
    readonly subscription: Subscription,
    handler: RecordHandler,
  ) {
    this.cluster = new Cluster(access);
    this.member = new Member(this.cluster, groupId, subscription.topics, access.sessionTimeoutMs);
    this.starts = new StartingOffsets(this.cluster, this.member, subscription);
    this.fetcher = new Fetcher(access, subscription, this.holdings, {
      skippedBefore: (topic) => this.starts.skippedBefore(topic),
      topicGone: (topic) => this.giveUp(topic),
    });
    this.dispatcher = new Dispatcher(subscription, this.holdings, handler);
    this.trouble = new Trouble(`Consuming in group ${groupId}`);
    this.unwatchLag = watchLag(subscription, this.holdings);
    this.dispatcher.start();
    void this.fetcher.run();
    void this.survey(new Cluster(access));
    this.running = this.run();
  }

  /** Why it makes no progress, if it makes none. */
  get problem(): string | undefined {
    const { optional } = this.subscription;
    const isUnreadable = (error: unknown): boolean => UNREADABLE.test(errorType(error) ?? '');
    if (this.ownedGeneration === undefined) {
      if (this.subscription.cluster && this.groupProblem) return undefined;
      if (optional === true && isUnreadable(this.groupProblem)) return undefined;
      return (this.groupProblem as Error | undefined)?.message ?? 'joining its group';
    }
    const unhandled = this.dispatcher.trouble.lasting;
    if (unhandled && !this.subscription.isExcused?.())
      return `its records cannot be handled: ${publicCause(unhandled)}`;
    const error = this.trouble.lasting ?? this.fetcher.trouble.lasting;
    if (optional === true || (optional && !isUnreadable(error))) return undefined;
    return (error as Error | undefined)?.message;
  }

  /** Hands out no more records. Resolves when the call in progress has ended. */
  stopIntake(): Promise<void> {
    this.fetcher.stop();
    return this.dispatcher.stop();
  }

  /** Commits what has been released, and leaves the group so that others take over at once. */
  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    void this.stopIntake();
    this.closing.wake();
    const deadline = setTimeout(() => this.cluster.close(), LEAVE_MS);
    await this.running;
    await this.commit().catch((err: unknown) => log.warn({ err }, 'The last commit failed; some records will repeat'));
    await this.member.leave().catch(() => {}); // the session times out instead
    clearTimeout(deadline);
    this.cluster.close();
    this.holdings.replace([]);
    this.unwatchLag();
  }

  private async run(): Promise<void> {
    while (!this.closed) {
      let delayMs = COMMIT_INTERVAL_MS;
      try {
        await (this.joined ? this.keepAlive() : this.join());
        this.groupProblem = undefined;
        this.trouble.over();
      } catch (error) {
        delayMs = this.recover(error);
      }
      await this.closing.until(() => this.closed, delayMs);
    }
  }

  private async keepAlive(): Promise<void> {
    await this.commit();
    if (Date.now() - this.heardAt < Math.min(HEARTBEAT_INTERVAL_MS, this.member.sessionTimeoutMs / 4)) return;
    await this.member.heartbeat();
    this.heardAt = Date.now();
  }

  private async commit(): Promise<void> {
    const moved = this.holdings.partitions
      .map((partition) => ({
        partition,
        topic: partition.topic,
        number: partition.number,
        bookmark: partition.bookmark,
      }))
      .filter(({ partition, bookmark }) => bookmark.offset !== partition.committed);
    if (moved.length === 0) return;
    await this.member.commit(moved);
    for (const { partition, bookmark } of moved) partition.committed = bookmark.offset;
  }

  private async join(): Promise<void> {
    const counts = new Map<string, number>();
    for (const topic of this.subscription.topics) counts.set(topic, await this.partitionCount(topic));
    await this.handOver();
    const owned = [...groupBy(this.holdings.partitions, ({ topic }) => topic)];
    const assignment = await this.member.join(
      Object.fromEntries(owned.map(([topic, partitions]) => [topic, partitions.map(({ number }) => number)])),
    );
    this.heardAt = Date.now();
    // After a generation that this member missed, another may have worked on any of its partitions.
    const unbroken = this.member.generation - 1 === this.ownedGeneration;
    this.holdings.replace(
      this.holdings.partitions.filter(({ topic, number }) => unbroken && assignment[topic]?.includes(number)),
    );

    const gained: Partition[] = [];
    for (const [topic, numbers] of Object.entries(assignment)) {
      const lacking = numbers.filter((number) => !this.holdings.find(topic, number));
      if (lacking.length === 0) continue;
      const starts = await this.starts.of(topic);
      counts.set(topic, starts.length);
      // The group's leader may have shared out a topic that has since been made again, with fewer partitions.
      const existing = lacking.filter((number) => number < starts.length);
      gained.push(...existing.map((number) => new Partition(topic, number, starts[number]!, this.holdings.changes)));
    }
    const partitions = [...this.holdings.partitions, ...gained];
    for (const partition of partitions) partition.count = counts.get(partition.topic)!;
    this.holdings.replace(partitions);
    this.ownedGeneration = this.member.generation;
    this.subscription.onAssigned?.([...partitions]);
    // A partition that was assigned and is not held, because it is gone or was given up meanwhile, needs another join.
    this.joined = Object.entries(assignment).every(([topic, numbers]) =>
      numbers.every((number) => this.holdings.find(topic, number)),
    );
    this.dispatcher.held = false;
    this.holdings.changes.wake();
    this.fetcher.assigned();
  }

  private async partitionCount(topic: string): Promise<number> {
    try {
      return (await this.cluster.layout(topic)).length;
    } catch (error) {
      if (errorType(error) === 'UNKNOWN_TOPIC_OR_PARTITION') this.starts.awaited.add(topic);
      throw error;
    }
  }

  /** The next join starts on the topic afresh, however many partitions it has now. */
  private giveUp(topic: string): void {
    this.holdings.replace(this.holdings.partitions.filter((partition) => partition.topic !== topic));
    this.joined = false;
  }

  private async handOver(): Promise<void> {
    this.dispatcher.held = true;
    const busy = (): boolean => this.holdings.partitions.some(({ unreleased }) => unreleased.size > 0);
    for (let waited = 0; waited < HANDOVER_MS && busy(); waited += 20) await this.closing.wait(20);
    await this.commit().catch(() => {}); // the next owner repeats a little more
  }

  /** Gives the delay before the next try. */
  private recover(error: unknown): number {
    const type = errorType(error);
    if (type === 'REBALANCE_IN_PROGRESS') {
      this.joined = false;
      return 0;
    }
    if (type === 'UNKNOWN_MEMBER_ID') this.member.id = '';
    // A member that is cut off must assume that its session has ended, and its partitions are another's.
    if (!this.member.id || type === 'ILLEGAL_GENERATION' || Date.now() - this.heardAt > this.member.sessionTimeoutMs) {
      this.joined = false;
      this.holdings.replace([]);
    }
    this.groupProblem = error;
    return this.trouble.failed(error);
  }

  /** Keeps the lag true while nothing is fetched, and notices new partitions or a topic that was made again. */
  private async survey(cluster: Cluster): Promise<void> {
    while (!this.closed) {
      await this.closing.until(() => this.closed, SURVEY_INTERVAL_MS);
      for (const topic of this.closed ? [] : this.subscription.topics) {
        // Whatever fails here also fails the fetcher, which reports it.
        await this.surveyTopic(cluster, topic).catch(() => {});
      }
    }
    cluster.close();
  }

  private async surveyTopic(cluster: Cluster, topic: string): Promise<void> {
    const owned = this.holdings.partitions.filter((partition) => partition.topic === topic);
    const layout = await cluster.topic(topic);
    if (owned.some((partition) => !partition.revoked.aborted && !partition.isOf(layout))) return this.giveUp(topic);
    const count = layout.partitions.length;
    if (count !== (this.member.shared.get(topic) ?? count)) this.joined = false;
    const ends = await edgeOffsets(cluster, topic, 'latest');
    for (const partition of owned) partition.end = ends.get(partition.number) ?? partition.end;
  }
}
