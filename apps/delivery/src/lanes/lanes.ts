import { Injectable } from '@nestjs/common';
import { GROUPS, Kafka } from '#surehook/topics';
import { type Job, laterFormat } from '#surehook/domain';
import { type ConsumedRecord, type OwnedPartition, partitionOf, type Subscription } from '#surehook/kafka';
import { Clock, Health, Lifecycle, Settings } from '#surehook/runtime';
import { Sender } from '../attempt/sender';
import { FactLog } from '../attempt/fact-log';
import { JobLoader } from '../attempt/job-loader';
import { Backlog } from '../backlog/backlog';
import { endpointsWaiting, openBreakers, socketsInUse } from '../metrics';
import { Turns } from '../order/turns';
import { Capacity } from './capacity';
import { Lane, type Worker } from './lane';
import { Parking } from './parking';

const TICK_MS = 250;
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
  private readonly parking: Parking;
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
    turns: Turns,
  ) {
    this.topics = [kafka.topics.deliveries];
    const capacity = new Capacity(settings.env.SUREHOOK_MAX_SOCKETS);
    const gathered = { rows: 0 };
    this.worker = {
      gathered,
      settings,
      clock,
      stopping: lifecycle.stopping,
      capacity,
      loader,
      sender,
      facts,
      backlog,
      turns,
    };
    this.parking = new Parking(this.lanes, this.worker);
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
    if (record.partition.revoked.aborted) return;
    this.parking.noteRecord();
    this.laneOf(job.endpoint, record.partition).take(job, record);
  }

  /** Resolves once there is memory for more records. */
  room(): Promise<void> {
    return this.parking.room();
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
    this.worker.gathered.rows = 0;
    const waiting = { sockets: 0, memory: 0, loads: 0 };
    for (const [endpoint, { tickets, throttle, partition, lastUsedAt, shortage, batches }] of this.lanes) {
      const revoked = partition.revoked.aborted;
      if (revoked) tickets.abandon();
      else if (throttle.breakerOpen) open++;
      if (shortage && !revoked) waiting[shortage]++;
      if (batches) this.worker.gathered.rows += tickets.line.parked.length;
      if (tickets.size > 0) continue;
      if (revoked || now - Math.max(lastUsedAt, throttle.opensAt()) > FORGET_AFTER_MS) this.lanes.delete(endpoint);
    }
    openBreakers.set(open);
    socketsInUse.set(this.worker.capacity.socketsInUse);
    for (const [resource, count] of Object.entries(waiting)) endpointsWaiting.set({ resource }, count);
    this.parking.tick();
  }

  /** What keeps this worker from sending jobs that it has, if the fault is ours. */
  private ownFailures(now: number): string | undefined {
    const causes = new Set<string>();
    for (const { throttle, lastUsedAt } of this.lanes.values()) {
      if (throttle.ownFailure && now - lastUsedAt < STUCK_FOR_MS) causes.add(throttle.ownFailure.message);
    }
    return [...causes].join('; ') || undefined;
  }

  /** Attempts that outlast the grace get no fact. Their next owner makes them again. */
  private async drain(): Promise<void> {
    const { settings, clock, capacity, facts, backlog, turns } = this.worker;
    const deadline = clock.monotonic() + settings.env.SUREHOOK_SHUTDOWN_GRACE;
    while (capacity.socketsInUse > 0 && clock.monotonic() < deadline) await clock.pause(20);
    await Promise.all([facts.idle(), turns.idle()]);
    this.parking.parkAll();
    await backlog.idle();
  }
}
