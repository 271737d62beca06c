import type { Cluster } from './cluster';
import { type BrokerApi, errorType } from './kafkajs';

// Whoever may describe a topic or a group sees its offsets, so only a request that needs Read shows that it is granted.
// These two are made to fail and so change nothing. Any broker will do, since each looks at the grant first.

export function mayReadTopic(cluster: Cluster, topic: string): Promise<boolean> {
  const partitions = [{ partition: 0, fetchOffset: String(Number.MAX_SAFE_INTEGER), maxBytes: 1 }];
  return isAuthorized(cluster, (broker) => broker.fetch({ maxWaitTime: 0, topics: [{ topic, partitions }] }));
}

export function mayReadGroup(cluster: Cluster, groupId: string): Promise<boolean> {
  return isAuthorized(cluster, (broker) => broker.heartbeat({ groupId, memberId: 'nobody', groupGenerationId: 0 }));
}

function isAuthorized(cluster: Cluster, request: (broker: BrokerApi) => Promise<unknown>): Promise<boolean> {
  return cluster.ask(async (link) => {
    try {
      await link.call(request);
      return true;
    } catch (error) {
      if (link.closed) throw error;
      return !errorType(error)?.endsWith('AUTHORIZATION_FAILED');
    }
  });
}
