import { groupBy } from '../group-by';
import { type Cluster, leaderOf } from './cluster';

/** By partition number. */
export type Offsets = Map<number, number>;

type PartitionOffset = { partition: number; offset: string; metadata: string | null };

const TIMESTAMPS = { earliest: -2, latest: -1 };

/** Where each partition starts, or ends for a reader of committed records. */
export function edgeOffsets(cluster: Cluster, topic: string, edge: 'earliest' | 'latest'): Promise<Offsets> {
  return offsetsSince(cluster, topic, TIMESTAMPS[edge]);
}

/** The first offset whose record is no older than `timestamp`. Leaves out the partitions that have none. */
export async function offsetsSince(cluster: Cluster, topic: string, timestamp: number): Promise<Offsets> {
  const byLeader = groupBy(await cluster.layout(topic), (partition) => leaderOf(topic, partition));
  const answers = await Promise.all(
    [...byLeader].map(([leader, led]) => {
      const partitions = led.map(({ number }) => ({ partition: number, timestamp }));
      return cluster
        .link(leader)
        .call((broker) => broker.listOffsets({ isolationLevel: 1, topics: [{ topic, partitions }] }));
    }),
  );
  return offsetsOf(found(answers.flatMap((answer) => answer.responses)));
}

/** Leaves out the partitions for which the group has committed nothing. */
export async function fetchCommits(cluster: Cluster, groupId: string, topic: string): Promise<PartitionOffset[]> {
  const partitions = (await cluster.layout(topic)).map(({ number }) => ({ partition: number }));
  const { responses } = await cluster
    .link(await cluster.coordinator(groupId))
    .call((broker) => broker.offsetFetch({ groupId, topics: [{ topic, partitions }] }));
  return found(responses);
}

export async function committedOffsets(cluster: Cluster, groupId: string, topic: string): Promise<Offsets> {
  return offsetsOf(await fetchCommits(cluster, groupId, topic));
}

function found(responses: { partitions: PartitionOffset[] }[]): PartitionOffset[] {
  return responses.flatMap(({ partitions }) => partitions).filter(({ offset }) => Number(offset) >= 0);
}

function offsetsOf(partitions: PartitionOffset[]): Offsets {
  return new Map(partitions.map(({ partition, offset }) => [partition, Number(offset)]));
}
