import { Injectable } from '@nestjs/common';
import { GROUPS, Kafka } from '#surehook/topics';
import { type Job, laterFormat } from '#surehook/domain';
import { type ConsumedRecord, type OwnedPartition, partitionOf, type Subscription } from '#surehook/kafka';
import { Clock, Health, Lifecycle, Settings } from '#surehook/runtime';
import { Sender } from '../attempt/sender';
import { FactLog } from '../attempt/fact-log';
import { JobLoader } from '../attempt/job-loader';
import { Backlog } from '../backlog/backlog';
import { openBreakers, socketsInUse } from '../metrics';
import { Lane, type Worker } from './lane';
import { Sockets } from './sockets';

const TICK_MS = 250;
/** The longest that a job keeps its partition's offset back, and so about what a crash repeats. */
const PARK_AFTER_MS = 1000;
/** Longer than the longest gap between probes, so that an open breaker is remembered. */
const FORGET_AFTER_MS = 45_000;
/** A sweep touches a lane each second while it has rows. One that has none left is no reason to be unready. */
const STUCK_FOR_MS = 10_000;

/** The lanes of the partitions of `deliveries` that this worker owns. */
@Injectable()
export class Lanes implements Subscription {
  readonly group = GROUPS.delivery;
  readonly release = 'manual';
  readonly waitsAt = laterFormat;
  readonly topics: string[];
  private readonly lanes = new Map<number, Lane>();
  private readonly worker: Worker;
  private partitions: OwnedPartition[] = [];

  constructor(
    kafka: Kafka,
    settings: Settings,
    lifecycle: Lifecycle,
    health: Health,
    clock: Clock,
    loader: JobLoader,
    sender: Sender,
    facts: FactLog,
    backlog: Backlog,
  ) {
    this.topics = [kafka.topics.deliveries];
    const sockets = new Sockets(settings.env.SUREHOOK_MAX_SOCKETS);
    this.worker = { settings, clock, stopping: lifecycle.stopping, sockets, loader, sender, facts, backlog };
    clock.every(TICK_MS, () => this.tick(clock.monotonic()));
    health.watch('sending', () => this.ownFailures(clock.monotonic()));
    lifecycle.on('drain', () => this.drain());
  }

  onAssigned(partitions: OwnedPartition[]): void {
    this.partitions = partitions;
  }

  owned(): OwnedPartition[] {
    return this.partitions.filter(({ revoked }) => !revoked.aborted);
  }

  take(job: Job, record: ConsumedRecord): void {
    if (!record.partition.revoked.aborted) this.laneOf(job.endpoint, record.partition).take(job, record);
  }

  /** The lane that drains this endpoint's backlog, if that falls to this worker. */
  ofBacklog(endpoint: number): Lane | undefined {
    const partition = this.partitions.find(({ number, count }) => number === partitionOf(endpoint, count));
    return partition && !partition.revoked.aborted ? this.laneOf(endpoint, partition) : undefined;
  }

  private laneOf(endpoint: number, partition: OwnedPartition): Lane {
    let lane = this.lanes.get(endpoint);
    if (!lane) this.lanes.set(endpoint, (lane = new Lane(endpoint, partition, this.worker)));
    lane.partition = partition;
    return lane;
  }

  private tick(now: number): void {
    let open = 0;
    for (const [endpoint, { tickets, throttle, partition, lastUsedAt }] of this.lanes) {
      const revoked = partition.revoked.aborted;
      if (revoked) tickets.abandon();
      else if (throttle.breakerOpen) open++;
      if (tickets.size > 0) tickets.parkArrivedBy(now - PARK_AFTER_MS);
      else if (revoked || now - Math.max(lastUsedAt, throttle.opensAt()) > FORGET_AFTER_MS) this.lanes.delete(endpoint);
    }
    openBreakers.set(open);
    socketsInUse.set(this.worker.sockets.inUse);
  }

  /** What keeps this worker from sending jobs that it has, if the fault is ours. */
  private ownFailures(now: number): string | undefined {
    const causes = new Set<string>();
    for (const { throttle, lastUsedAt } of this.lanes.values()) {
      if (throttle.ownFailure && now - lastUsedAt < STUCK_FOR_MS) causes.add(throttle.ownFailure.message);
    }
    return [...causes].join('; ') || undefined;
  }

  /** Attempts that outlast the grace get no fact. They are parked, so their next owner makes them again. */
  private async drain(): Promise<void> {
    const { settings, clock, sockets, facts, backlog } = this.worker;
    const deadline = clock.monotonic() + settings.env.SUREHOOK_SHUTDOWN_GRACE;
    while (sockets.inUse > 0 && clock.monotonic() < deadline) await clock.pause(20);
    await facts.idle();
    for (const { tickets } of this.lanes.values()) tickets.parkArrivedBy(Infinity);
    await backlog.idle();
  }
}
