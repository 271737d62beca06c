import { irreversible } from '#surehook/postgres';
import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A delivery that succeeds at once keeps that attempt in its own row. The view `attempts` shows it with the others. */
export class FirstAttempts1798400002700 implements MigrationInterface {
  down = irreversible;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- All are null in any other row. A replay leaves them as they are.
      ALTER TABLE surehook_history.deliveries
        ADD started_at timestamptz, ADD duration_ms integer, ADD status_code integer, ADD response_body text, ADD url text,
        -- The bytes that the traceparent spells after its version.
        ADD trace bytea,
        -- Null for the full payload.
        ADD shaping text;

      -- A fact can come twice, and the second time to an earlier release, which knows nothing of these columns.
      CREATE FUNCTION surehook_history.skip_first_attempt() RETURNS trigger AS $$
        BEGIN
          PERFORM FROM surehook_history.deliveries
          WHERE endpoint = NEW.endpoint AND sequence = NEW.sequence AND started_at = NEW.started_at;
          RETURN CASE WHEN NOT FOUND THEN NEW END;
        END
      $$ LANGUAGE plpgsql;

      CREATE TRIGGER skip_first_attempt BEFORE INSERT ON surehook_history.attempts FOR EACH ROW
        WHEN (NEW.run = 1 AND NEW.attempt = 1 AND NEW.error IS NULL)
        EXECUTE FUNCTION surehook_history.skip_first_attempt();
    `);
  }
}
