import type { Cluster } from '../cluster/cluster';
import { committedOffsets, edgeOffsets, type Offsets } from '../cluster/offsets';
import type { Member } from './member';
import type { Subscription } from './subscription';

/** Where the member starts on each partition of a topic. */
export async function startingOffsets(
  cluster: Cluster,
  member: Member,
  topic: string,
  start: Subscription['start'],
): Promise<Offsets> {
  const committed = await committedOffsets(cluster, member.groupId, topic);
  if (committed.size === 0 && start === 'latest') {
    // Committed at once, or a restart before the first record would choose a later "latest" and skip what lay between.
    const ends = await edgeOffsets(cluster, topic, 'latest');
    await member.commit([...ends].map(([number, offset]) => ({ topic, number, offset })));
    return ends;
  }
  if (committed.size === (await cluster.layout(topic)).length) return committed;
  // A partition that was added later is read whole.
  return new Map([...(await edgeOffsets(cluster, topic, 'earliest')), ...committed]);
}
