import { AssignerProtocol } from 'kafkajs';
import type { Cluster } from '../cluster/cluster';
import type { BrokerApi } from '../cluster/kafkajs';
import { groupBy } from '../group-by';
import { assign, type Assignment } from './assign';
import { type Bookmark, noteOf } from './bookmark';

const { MemberAssignment, MemberMetadata } = AssignerProtocol;

const REBALANCE_TIMEOUT_MS = 30_000;
const PROTOCOL = 'surehook-sticky';

export interface PartitionOffset {
  topic: string;
  number: number;
  bookmark: Bookmark;
}

/** One member's requests to its group's coordinator. */
export class Member {
  id = '';
  generation = -1;
  /** How many partitions each topic had when this member, as the leader, shared them out. */
  shared = new Map<string, number>();
  private coordinator?: string;

  constructor(
    private readonly cluster: Cluster,
    readonly groupId: string,
    private readonly topics: readonly string[],
    readonly sessionTimeoutMs: number,
  ) {}

  async join(owned: Assignment): Promise<Assignment> {
    const userData = Buffer.from(JSON.stringify(owned));
    const metadata = MemberMetadata.encode({ version: 0, topics: [...this.topics], userData });
    const joined = await this.call(
      (broker) =>
        broker.joinGroup({
          ...this.identity,
          sessionTimeout: this.sessionTimeoutMs,
          rebalanceTimeout: REBALANCE_TIMEOUT_MS,
          groupProtocols: [{ name: PROTOCOL, metadata }],
        }),
      REBALANCE_TIMEOUT_MS + this.sessionTimeoutMs,
    );
    this.id = joined.memberId;
    this.generation = joined.generationId;
    this.shared = new Map();
    const groupAssignment = joined.leaderId === this.id ? await this.share(joined.members) : [];
    const { memberAssignment } = await this.call(
      (broker) => broker.syncGroup({ ...this.identity, generationId: this.generation, groupAssignment }),
      REBALANCE_TIMEOUT_MS,
    );
    return MemberAssignment.decode(memberAssignment)?.assignment ?? {};
  }

  async heartbeat(): Promise<void> {
    await this.call((broker) => broker.heartbeat({ ...this.identity, groupGenerationId: this.generation }));
  }

  /** The generation fences it: the coordinator refuses a member whose partitions may have moved. */
  async commit(offsets: readonly PartitionOffset[]): Promise<void> {
    const topics = [...groupBy(offsets, ({ topic }) => topic)].map(([topic, ofTopic]) => ({
      topic,
      partitions: ofTopic.map(({ number, bookmark }) => ({
        partition: number,
        offset: bookmark.offset,
        metadata: noteOf(bookmark),
      })),
    }));
    await this.call((broker) => broker.offsetCommit({ ...this.identity, groupGenerationId: this.generation, topics }));
  }

  async leave(): Promise<void> {
    if (this.id) await this.call((broker) => broker.leaveGroup(this.identity));
  }

  private get identity(): { groupId: string; memberId: string } {
    return { groupId: this.groupId, memberId: this.id };
  }

  private async share(
    members: { memberId: string; memberMetadata: Buffer }[],
  ): Promise<{ memberId: string; memberAssignment: Buffer }[]> {
    const candidates = members.map(({ memberId, memberMetadata }) => {
      const { topics, userData } = MemberMetadata.decode(memberMetadata)!;
      return { id: memberId, topics, owned: JSON.parse(userData.toString()) as Assignment };
    });
    for (const topic of new Set(candidates.flatMap(({ topics }) => topics))) {
      this.shared.set(topic, (await this.cluster.layout(topic)).length);
    }
    return [...assign(candidates, this.shared)].map(([memberId, assignment]) => ({
      memberId,
      memberAssignment: MemberAssignment.encode({ version: 0, assignment, userData: Buffer.alloc(0) }),
    }));
  }

  private async call<Answer>(
    request: (broker: BrokerApi) => Promise<Answer>,
    timeoutMs = this.sessionTimeoutMs,
  ): Promise<Answer> {
    this.coordinator ??= await this.cluster.coordinator(this.groupId);
    try {
      return await this.cluster.link(this.coordinator).call(request, timeoutMs);
    } catch (error) {
      this.coordinator = undefined;
      throw error;
    }
  }
}
