import type { MigrationInterface, QueryRunner } from 'typeorm';
import { irreversible } from './irreversible';

export interface IndexDefinition {
  name: string;
  /** With its schema, where the index goes too. */
  table: `${string}.${string}`;
  /** What follows the table's name, such as `(stream, subject) WHERE subject IS NOT NULL`. */
  on: string;
  unique?: boolean;
}

/** A migration that adds an index to a table that has rows, while writes go on. It resumes after any interruption. */
export abstract class ConcurrentIndex implements MigrationInterface {
  abstract readonly index: IndexDefinition;
  readonly transaction = false;
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    const { name, table, on, unique } = this.index;
    const qualified = `${table.split('.')[0]}.${name}`;
    // The build waits for older transactions to end, but no read or write queues behind it.
    await runner.query('SET lock_timeout = 0');
    const [found] = await runner.query('SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass($1)', [
      qualified,
    ]);
    if (found?.indisvalid) return;
    // An interrupted build leaves an invalid index, which IF NOT EXISTS would take for a finished one.
    if (found) await runner.query(`DROP INDEX CONCURRENTLY ${qualified}`);
    await runner.query(`CREATE ${unique ? 'UNIQUE ' : ''}INDEX CONCURRENTLY ${name} ON ${table} ${on}`);
  }
}
