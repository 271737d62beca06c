import type { Cluster } from '../cluster/cluster';
import { edgeOffsets, fetchCommits } from '../cluster/offsets';
import { type Bookmark, bookmarkOf, wasMadeAgain } from './bookmark';
import type { Member } from './member';
import { reportReset } from './metrics';
import type { KnownTopic, Subscription, TopicMemory } from './subscription';

/** Says where a member starts on the partitions that it gains. */
export class StartingOffsets {
  /** Topics that were seen not to exist. */
  readonly awaited = new Set<string>();
  private readonly known = new Map<string, KnownTopic>();
  private readonly memory: TopicMemory;

  constructor(
    private readonly cluster: Cluster,
    private readonly member: Member,
    private readonly subscription: Subscription,
  ) {
    // Without a memory that outlasts the process, `known` alone serves.
    this.memory = subscription.memory ?? { recall: async (topic) => this.known.get(topic), keep: async () => {} };
  }

  /** Records from before this time are history that the subscription has skipped. */
  skippedBefore(topic: string): number {
    return this.subscription.start === 'latest' ? (this.known.get(topic)?.since ?? 0) : 0;
  }

  /** A bookmark for each of the topic's partitions, indexed by number. */
  async of(topic: string): Promise<Bookmark[]> {
    const now = Date.now();
    // The memory is read before the commits and written after them, so whoever finds a topic known finds its commits.
    const known = await this.memory.recall(topic);
    const { id: topicId, partitions } = await this.cluster.topic(topic);
    const { bookmarks, outdated } = await this.committed(topic, topicId);
    const isUnread = bookmarks.size === 0;
    // All of an awaited topic is new, and the record that brought it into being is often there already.
    const cameLater = isUnread && this.awaited.has(topic);
    const madeAgain = wasMadeAgain(known?.id, topicId) || outdated.size > 0 || (cameLater && known !== undefined);
    const fixesStart = isUnread && this.subscription.start === 'latest';
    const skips = fixesStart && !madeAgain && !cameLater;

    if (bookmarks.size < partitions.length) {
      // A partition that was added later is read whole.
      const edges = await edgeOffsets(this.cluster, topic, skips ? 'latest' : 'earliest');
      // Asked for after the offsets, so that no record before them is of a later epoch.
      const layout = await this.cluster.layout(topic);
      const fresh = [...edges]
        .filter(([number]) => !bookmarks.has(number))
        .map(([number, offset]) => ({
          topic,
          number,
          bookmark: { offset, topicId, epoch: layout[number]?.leaderEpoch },
        }));
      for (const { number, bookmark } of fresh) bookmarks.set(number, bookmark);
      // Committed at once, or a restart before the first record would choose a later "latest" and skip what lay between.
      const urgent = fresh.filter(({ number }) => fixesStart || outdated.has(number));
      if (urgent.length > 0) await this.member.commit(urgent);
    }

    const since = madeAgain || cameLater ? 0 : skips ? now : (known?.since ?? now);
    if (known?.id !== topicId || known?.since !== since) await this.memory.keep(topic, { id: topicId, since });
    this.known.set(topic, { id: topicId, since });
    this.awaited.delete(topic);
    if (madeAgain) reportReset(this.subscription, { topic }, 'The topic was deleted and made again; reading all of it');
    return partitions.map(({ number }) => bookmarks.get(number) ?? { offset: 0, topicId });
  }

  /** Kafka deletes a topic's offsets with it, but a member that has not noticed may commit them again: those are outdated. */
  private async committed(
    topic: string,
    topicId: string | undefined,
  ): Promise<{ bookmarks: Map<number, Bookmark>; outdated: Set<number> }> {
    const [bookmarks, outdated] = [new Map<number, Bookmark>(), new Set<number>()];
    for (const { partition, offset, metadata } of await fetchCommits(this.cluster, this.member.groupId, topic)) {
      const bookmark = bookmarkOf(Number(offset), metadata);
      if (wasMadeAgain(bookmark.topicId, topicId)) outdated.add(partition);
      else bookmarks.set(partition, bookmark.topicId === topicId ? bookmark : { offset: bookmark.offset, topicId });
    }
    return { bookmarks, outdated };
  }
}
