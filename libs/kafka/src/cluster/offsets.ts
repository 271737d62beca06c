import { groupBy } from '../group-by';
import { type Cluster, leaderOf } from './cluster';

/** By partition number. */
export type Offsets = Map<number, number>;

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
  return offsetsOf(answers.flatMap((answer) => answer.responses));
}

/** Leaves out the partitions for which the group has committed nothing. */
export async function committedOffsets(cluster: Cluster, groupId: string, topic: string): Promise<Offsets> {
  const partitions = (await cluster.layout(topic)).map(({ number }) => ({ partition: number }));
  const { responses } = await cluster
    .link(await cluster.coordinator(groupId))
    .call((broker) => broker.offsetFetch({ groupId, topics: [{ topic, partitions }] }));
  return offsetsOf(responses);
}

function offsetsOf(responses: { partitions: { partition: number; offset: string }[] }[]): Offsets {
  return new Map(
    responses
      .flatMap(({ partitions }) => partitions)
      .map(({ partition, offset }) => [partition, Number(offset)] as const)
      .filter(([, offset]) => offset >= 0),
  );
}
