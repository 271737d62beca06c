import { Injectable } from '@nestjs/common';
import { GROUPS, Kafka } from '#surehook/topics';
import type { Job } from '#surehook/domain';
import { type ConsumedRecord, type OwnedPartition, partitionOf, type Subscription } from '#surehook/kafka';
import { Lifecycle, pause, Settings } from '#surehook/runtime';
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

/** The lanes of the partitions of `deliveries` that this worker owns. */
@Injectable()
export class Lanes implements Subscription {
  readonly group = GROUPS.delivery;
  readonly release = 'manual';
  readonly topics: string[];
  private readonly lanes = new Map<number, Lane>();
  private readonly worker: Worker;
  private partitions: OwnedPartition[] = [];

  constructor(
    kafka: Kafka,
    settings: Settings,
    lifecycle: Lifecycle,
    loader: JobLoader,
    sender: Sender,
    facts: FactLog,
    backlog: Backlog,
  ) {
    this.topics = [kafka.topics.deliveries];
    const sockets = new Sockets(settings.env.SUREHOOK_MAX_SOCKETS);
    this.worker = { settings, stopping: lifecycle.stopping, sockets, loader, sender, facts, backlog };
    setInterval(() => this.tick(Date.now()), TICK_MS).unref();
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

  /** Attempts that outlast the grace get no fact. They are parked, so their next owner makes them again. */
  private async drain(): Promise<void> {
    const { settings, sockets, facts, backlog } = this.worker;
    const deadline = Date.now() + settings.env.SUREHOOK_SHUTDOWN_GRACE;
    while (sockets.inUse > 0 && Date.now() < deadline) await pause(20);
    await facts.idle();
    for (const { tickets } of this.lanes.values()) tickets.parkArrivedBy(Infinity);
    await backlog.idle();
  }
}
