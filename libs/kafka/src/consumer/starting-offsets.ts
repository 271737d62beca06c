import type { Cluster } from '../cluster/cluster';
import { committedOffsets, edgeOffsets, type Offsets } from '../cluster/offsets';
import type { Member } from './member';
import type { Subscription } from './subscription';

/** Where the member starts on each partition of a topic. `awaited` says that it had to wait for the topic to exist. */
export async function startingOffsets(
  cluster: Cluster,
  member: Member,
  topic: string,
  start: Subscription['start'],
  awaited: boolean,
): Promise<Offsets> {
  const committed = await committedOffsets(cluster, member.groupId, topic);
  if (committed.size === 0 && start === 'latest') {
    // All of an awaited topic is new, and the record that brought it into being is often there already.
    const starts = await edgeOffsets(cluster, topic, awaited ? 'earliest' : 'latest');
    // Committed at once, or a restart before the first record would choose a later "latest" and skip what lay between.
    await member.commit([...starts].map(([number, offset]) => ({ topic, number, offset })));
    return starts;
  }
  if (committed.size === (await cluster.layout(topic)).length) return committed;
  // A partition that was added later is read whole.
  return new Map([...(await edgeOffsets(cluster, topic, 'earliest')), ...committed]);
}
