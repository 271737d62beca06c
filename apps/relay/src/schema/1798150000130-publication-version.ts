import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from '#surehook/postgres';

export class SourcePublicationVersion1798150000130 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    // The version of the source's publication that was last seen. Another one means that rows may have been missed.
    await runner.query('ALTER TABLE surehook_relay.sources ADD publication_version text');
  }
}
