import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class KnownTopics1798400000300 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Each topic that ingest has read. Kafka forgets a deleted topic, and so cannot say that one was made again.
      CREATE TABLE surehook_ingest.known_topics (
        consumer_group text NOT NULL,
        topic text NOT NULL,
        kafka_id text,
        read_since timestamptz NOT NULL,
        PRIMARY KEY (consumer_group, topic)
      );
    `);
  }
}
