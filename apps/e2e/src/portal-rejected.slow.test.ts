import { createDatabase, eventually } from '#surehook/testing';
import { readFileSync } from 'node:fs';
import { SourcesFile } from './outbox-fixtures';
import { button, sees, startStage } from './portal-stage';

const file = new SourcesFile();
let stage, api, db;

// Each table's first row is rejected under the sources file as it is at first.
const table = (name) => `
  CREATE TABLE ${name} (id serial PRIMARY KEY, event_id text, event_type text, kind text, payload text, tenant_id text,
    dispatched_at timestamptz);
  INSERT INTO ${name} (event_id, event_type, kind, payload) VALUES ('${name}_1', 'order.paid', NULL, '{}');`;
const LONG = `{oops ${'x'.repeat(9000)} the end`;
const outbox = (name, more) => ({ name, url: db.url, table: name, mode: 'poll', tenant_id: 'acme', ...more });
const rejected = (source) => api.list('/v1/rejected-inputs', { source });

beforeAll(async () => {
  db = await createDatabase();
  await db.sql(['tenantless', 'emptied', 'mismapped', 'broken'].map(table).join(''));
  await db.sql('UPDATE broken SET payload = $1', [LONG]);
  const SUREHOOK_SOURCES = file.write([
    outbox('tenantless', { tenant_id: undefined }),
    outbox('emptied', { tenant_id: undefined }),
    outbox('mismapped', { columns: { event_type: 'kind' } }),
    outbox('broken'),
  ]);
  stage = await startStage({ SUREHOOK_SOURCES });
  api = stage.api;
  await eventually(async () => expect(await api.list('/v1/rejected-inputs')).toHaveLength(4));
});
afterAll(async () => {
  await stage?.stop();
  await Promise.all([db.drop(), file.remove()]);
});

/** Has the relay send every row again, and waits for ingest to reach a new row behind them. */
async function rescan(id) {
  await db.sql(`UPDATE broken SET dispatched_at = NULL;
                INSERT INTO broken (event_id, event_type, payload) VALUES ('${id}', 'order.paid', '{}')`);
  await eventually(async () => (await api.get(`/v1/events/${id}`)).status === 200);
}

it('shows all of a rejected row, lists it once however often it is read, and not at all once it is discarded', async () => {
  await rescan('second');
  expect(await rejected('broken')).toMatchObject([{ truncated: true, size: LONG.length }]);
  await stage.open('rejected-inputs?source=broken', stage.surehook.adminKey, async (page) => {
    await page.locator('tbody button').click();
    await sees(page.getByRole('dialog'), LONG);
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(LONG);
    await button(page, 'Discard').click();
    await page.getByRole('dialog', { name: 'Discard this input?' }).getByRole('button', { name: 'Discard' }).click();
    await sees(page, 'Nothing matches');
  });
  await rescan('third');
  await rescan('fourth');
  expect(await rejected('broken')).toEqual([]);
});

it('retries rows by the mended sources file, even one whose key now belongs to another event', async () => {
  const { hook } = await stage.customer({}, 'acme');
  await db.sql(`UPDATE emptied SET event_id = 'another', payload = '{"other":true}'`);
  file.write(['tenantless', 'emptied', 'mismapped', 'broken'].map((name) => outbox(name)));
  await stage.surehook.service().kill();
  await stage.surehook.service().start();

  await stage.open('rejected-inputs', stage.surehook.adminKey, async (page) => {
    for (const source of ['tenantless', 'emptied', 'mismapped']) {
      await page.getByRole('row', { name: source }).getByRole('button').click();
      await button(page, 'Retry').click();
      expect(JSON.parse((await hook.requestFor(`${source}_1`)).body)).toMatchObject({ type: 'order.paid', data: {} });
    }
    await sees(page, 'No rejected inputs');
  });
});
