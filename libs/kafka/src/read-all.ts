import { pause } from '#surehook/runtime';
import { Cluster, type ClusterAccess, leaderOf, topicError } from './cluster/cluster';
import { edgeOffsets } from './cluster/offsets';
import { Trouble } from './trouble';
import { type FetchedPartition, fetchRequest, OFFSET_OUT_OF_RANGE } from './wire/fetch-request';
import { allOf, readBatches } from './wire/read-batches';
import type { StoredRecord } from './wire/read-record';

export interface PlacedRecord extends StoredRecord {
  readonly topic: string;
  readonly partition: { readonly number: number };
}

/** About 15 s, which outlasts an election. */
const MAX_TRIES = 20;
const MAX_WAIT_MS = 500;

/** A topic's committed records, a partition at a time, from its start to where it ends now. It joins no group. */
export async function* readAll(access: ClusterAccess, topic: string): AsyncGenerator<PlacedRecord[]> {
  const cluster = new Cluster(access);
  try {
    for (const [number, end] of await edgeOffsets(cluster, topic, 'latest')) {
      const partition = { number };
      for (let position = 0; position < end;) {
        const fetched = await fetchFrom(cluster, topic, number, position);
        if (fetched.batches.length === 0) break;
        for await (const { records, next } of allOf(readBatches(fetched.batches, position, fetched.aborted))) {
          const wanted = records.filter(({ offset }) => offset < end);
          if (wanted.length > 0) yield wanted.map((record) => ({ ...record, topic, partition }));
          position = next;
        }
      }
    }
  } finally {
    cluster.close();
  }
}

/** From the oldest record on, if the position is gone. It waits out any quota, and an election. */
async function fetchFrom(cluster: Cluster, topic: string, number: number, from: number): Promise<FetchedPartition> {
  const trouble = new Trouble(`Reading ${topic}`, Infinity);
  for (let tries = 1, position = from; ;) {
    try {
      const link = cluster.link(leaderOf(topic, (await cluster.layout(topic))[number]));
      const answer = await link.send(fetchRequest([{ topic, number, position }], MAX_WAIT_MS));
      const [fetched] = answer.partitions;
      if (!fetched || (answer.clientSideThrottleTime > 0 && fetched.batches.length === 0)) continue;
      if (fetched.errorCode === 0) return fetched;
      if (fetched.errorCode === OFFSET_OUT_OF_RANGE) {
        const start = (await edgeOffsets(cluster, topic, 'earliest')).get(number)!;
        if (position < start) {
          position = start;
          continue;
        }
      }
      throw topicError(topic, fetched.errorCode);
    } catch (error) {
      if (tries++ === MAX_TRIES) throw error;
      await pause(trouble.failed(error));
    }
  }
}
