import type { TopicMemory } from '#surehook/kafka';
import type { Sql } from '#surehook/postgres';

const RECALL = 'SELECT kafka_id, read_since FROM surehook_ingest.known_topics WHERE consumer_group = $1 AND topic = $2';
const KEEP = `
  INSERT INTO surehook_ingest.known_topics (consumer_group, topic, kafka_id, read_since) VALUES ($1, $2, $3, $4)
  ON CONFLICT (consumer_group, topic) DO UPDATE SET kafka_id = excluded.kafka_id, read_since = excluded.read_since`;

/** Lets a group notice a topic that was made again while no copy of ingest ran. */
export function knownTopics(sql: Sql, groupId: string): TopicMemory {
  return {
    async recall(topic) {
      const [row] = await sql.query<{ kafka_id: string | null; read_since: Date }>(RECALL, [groupId, topic]);
      return row && { id: row.kafka_id ?? undefined, since: row.read_since.getTime() };
    },
    async keep(topic, { id, since }) {
      await sql.query(KEEP, [groupId, topic, id, new Date(since)]);
    },
  };
}
