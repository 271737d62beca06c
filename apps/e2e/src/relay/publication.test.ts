import { readEventPublication, remakeEventPublication } from '#surehook/ledger';
import { PublicationStory, STORE } from './publication-story';

const story = new PublicationStory();
beforeAll(() => story.start());
afterAll(() => story.stop());

const EVENTS = 'surehook_ingest.events';
const OTHERS = 'surehook_recovery.replay_items, surehook_recovery.outbox';
const ALTER = 'ALTER PUBLICATION surehook';
const republish = (table) => `${ALTER} DROP TABLE ${EVENTS}; ${ALTER} ADD TABLE ${table}`;

it.each([
  [`${ALTER} RENAME TO other`, /is gone/],
  [`${ALTER} SET (publish = 'delete')`, /publishes no inserts/],
  [`${ALTER} DROP TABLE surehook_recovery.outbox`, /lacks surehook_recovery.outbox$/],
  [republish(`${EVENTS} WHERE (test)`), /filters the rows of surehook_ingest.events$/],
  [republish(`${EVENTS} (stream, sequence, accepted_at, traceparent)`), /lacks endpoints, test of/],
  [republish(EVENTS), undefined],
  [`${ALTER} SET (publish = ''); ${ALTER} SET (publish = 'insert')`, undefined],
  [
    `${ALTER} SET TABLE ${EVENTS}, ${OTHERS}; ${ALTER} SET (publish_via_partition_root = false)`,
    /lacks surehook_ingest.events$/,
  ],
  [
    'DROP PUBLICATION surehook; CREATE PUBLICATION surehook FOR ALL TABLES WITH (publish_via_partition_root)',
    undefined,
  ],
])('sees the change, and any fault, after %s', async (change, fault) => {
  // In a transaction that is rolled back, so the relay sees none of it.
  const client = await story.surehook.database.pool.connect();
  const sql = { query: async (text, values) => (await client.query(text, values)).rows };
  const published = () => sql.query("SELECT * FROM pg_publication_tables WHERE pubname = 'surehook' ORDER BY 2, 3");
  try {
    const [before, migrated] = [await readEventPublication(sql), await published()];
    expect(before.fault).toBeUndefined();
    await sql.query(`BEGIN; ${change}`);
    const after = await readEventPublication(sql);
    expect(after.version).not.toBe(before.version);
    expect(after.fault).toEqual(fault && expect.stringMatching(fault));
    await remakeEventPublication(sql);
    expect(await published()).toEqual(migrated);
  } finally {
    await client.query('ROLLBACK').finally(() => client.release());
  }
});

it("makes the event store's publication again when it is dropped, and sends what was written meanwhile", async () => {
  expect(await story.source(STORE)).toMatchObject({ slot_lost_at: null });
  await story.recovers(STORE, () => story.writeAfter(STORE, 'DROP PUBLICATION surehook'));
});

it('is unready, and names the cure, while its role may not make the publication', () => story.needsMigrate());
