import { Cluster, type ClusterAccess, leaderOf, topicError } from './cluster/cluster';
import { edgeOffsets } from './cluster/offsets';
import { fetchRequest } from './wire/fetch-request';
import { readBatches, type StoredRecord } from './wire/read-batches';

/** A topic's committed records, a partition at a time, from its start to where it ends now. It joins no group. */
export async function* readAll(access: ClusterAccess, topic: string): AsyncGenerator<StoredRecord[]> {
  const cluster = new Cluster(access);
  try {
    for (const [number, end] of await edgeOffsets(cluster, topic, 'latest')) {
      const leader = leaderOf(topic, (await cluster.layout(topic))[number]);
      let position = (await edgeOffsets(cluster, topic, 'earliest')).get(number)!;
      while (position < end) {
        const { partitions } = await cluster.link(leader).send(fetchRequest([{ topic, number, position }], 0));
        const { errorCode, batches, aborted } = partitions[0]!;
        if (errorCode !== 0) throw topicError(topic, errorCode);
        if (batches.length === 0) break;
        const { records, next } = await readBatches(batches, position, aborted);
        const wanted = records.filter(({ offset }) => offset < end);
        if (wanted.length > 0) yield wanted;
        position = next;
      }
    }
  } finally {
    cluster.close();
  }
}
