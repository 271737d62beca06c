import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { condaBin, LocalPostgres } from '#surehook/local';
import { eventually } from '#surehook/testing';
import { insertRows } from '../outbox-fixtures';
import { PublicationStory, STORE } from './publication-story';

const OTHERS = 'surehook_recovery.replay_items, surehook_recovery.outbox';
const BY_HAND = `CREATE PUBLICATION surehook FOR TABLE surehook_ingest.events, ${OTHERS}
  WITH (publish = 'insert', publish_via_partition_root = true)`;

// Before 18, Postgres fails the stream at a change that had no publication. Since then it skips the change.
describe.each([
  ['Postgres 18', () => condaBin('postgresql=18')],
  ["the machine's Postgres", () => undefined],
])('on %s', (_, findBin) => {
  const story = new PublicationStory();
  let dir, postgres;

  beforeAll(async () => {
    dir = mkdtempSync(join(tmpdir(), 'surehook-publication-'));
    postgres = await LocalPostgres.start({ dir, bin: await findBin(), settings: { fsync: 'off' } });
    await story.start(postgres.url);
  }, 600_000);
  afterAll(async () => {
    await story.stop();
    await postgres?.stop();
    rmSync(dir, { recursive: true });
  });

  it.each([
    [STORE, 'DROP PUBLICATION surehook'],
    [STORE, 'ALTER PUBLICATION surehook SET TABLE surehook_ingest.events WHERE (test), surehook_recovery.replay_items'],
    [STORE, `ALTER PUBLICATION surehook SET TABLE surehook_ingest.events (stream, sequence), ${OTHERS}`],
    ['orders', 'DROP PUBLICATION surehook_orders'],
    ['orders', "ALTER PUBLICATION surehook_orders SET (publish = 'delete')"],
  ])('%s recovers from %s', (name, damage) => story.recovers(name, () => story.writeAfter(name, damage)));

  it('notices a publication that was dropped and made again between two checks', () =>
    story.recovers(STORE, async () => {
      story.relay.signal('SIGSTOP');
      const ids = await story.writeAfter(STORE, 'DROP PUBLICATION surehook');
      await story.surehook.sql(BY_HAND);
      story.relay.signal('SIGCONT');
      return ids;
    }));

  it('makes a publication again that was dropped while the relay was stopped', () =>
    story.recovers(STORE, async () => {
      await story.relay.terminate();
      const ids = await story.writeAfter(STORE, 'DROP PUBLICATION surehook');
      await story.relay.start();
      return ids;
    }));

  it("sends an outbox's row that was written with no publication, and committed after it was made again", async () => {
    const open = await story.db.pool.connect();
    story.relay.signal('SIGSTOP');
    await story.db.sql('DROP PUBLICATION surehook_orders');
    await open.query(`BEGIN; ${insertRows('orders', 'straddling', 1)}`);
    story.relay.signal('SIGCONT');
    await eventually(async () => (await story.source('orders')).error?.includes('transactions that are open') ?? false)
      .finally(() => open.query('COMMIT'))
      .finally(() => open.release());
    await story.arrive(['straddling1']);
  });

  it('is unready, and names the cure, while its role may not make the publication', () => story.needsMigrate());
});
