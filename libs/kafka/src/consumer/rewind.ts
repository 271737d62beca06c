import { type Cluster, topicError } from '../cluster/cluster';
import { edgeOffsets, offsetsSince } from '../cluster/offsets';
import { EPOCH_END_VERSION, epochEndRequest } from '../wire/epoch-end-request';
import { reportReset } from './metrics';
import type { Partition } from './partition';
import type { Subscription } from './subscription';

/** Moves a partition's position when Kafka no longer has the log that it was reading. */
export class Rewinder {
  constructor(
    private readonly cluster: Cluster,
    private readonly subscription: Subscription,
    private readonly skippedBefore: (topic: string) => number,
  ) {}

  /** Before a partition is fetched from a leader that has just been looked up. */
  async check(partition: Partition, leader: string): Promise<void> {
    const { position } = partition;
    await this.afterElection(partition, leader);
    if (partition.outOfRange && partition.position === position) await this.whenOutOfRange(partition);
    partition.outOfRange = false;
  }

  /** A new leader may lack the end of the old one's log, and has then given those offsets to other records. */
  private async afterElection(partition: Partition, leader: string): Promise<void> {
    const epoch = (partition.epoch ??= partition.leaderEpoch);
    if (epoch === undefined || partition.leaderEpoch === undefined || epoch === partition.leaderEpoch) return;
    const link = this.cluster.link(leader);
    if (!(await link.offers('OffsetForLeaderEpoch', EPOCH_END_VERSION))) return;
    const end = await link.send(epochEndRequest(partition, epoch));
    if (end.errorCode !== 0) throw topicError(partition.topic, end.errorCode);
    if (end.offset < 0 || end.offset >= partition.position) return;
    this.move(partition, end.offset, 'Kafka has lost the end of this log; reading on from where the logs part');
  }

  /** Never simply to the end, which would skip records that are still there. */
  private async whenOutOfRange(partition: Partition): Promise<void> {
    const { topic, number, position } = partition;
    const start = (await edgeOffsets(this.cluster, topic, 'earliest')).get(number)!;
    if (position < start) {
      return this.move(partition, start, 'Kafka no longer has the records at this offset; reading on from the oldest');
    }
    // Nothing says where the logs part, so all is read again but the history that the subscription skipped.
    const end = (await edgeOffsets(this.cluster, topic, 'latest')).get(number)!;
    const since = this.skippedBefore(topic);
    const first = since === 0 ? start : ((await offsetsSince(this.cluster, topic, since)).get(number) ?? end);
    this.move(partition, first, 'The log ends before this offset; reading it again');
  }

  private move(partition: Partition, to: number, message: string): void {
    const { topic, number, position } = partition;
    reportReset(this.subscription, { topic, partition: number, offset: position, start: to }, message);
    partition.position = to;
    partition.epoch = partition.leaderEpoch;
  }
}
