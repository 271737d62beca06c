import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage;
beforeAll(async () => void (stage = await startStage({ SUREHOOK_RETRY_SCHEDULE: '50ms' })));
afterAll(() => stage?.stop());

async function look(page) {
  for (const [width, height] of [
    [360, 740],
    [1280, 900],
  ]) {
    await page.setViewportSize({ width, height });
    await expectAccessible(page);
  }
}

async function save(page, label = 'Save') {
  await button(page, label).last().click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function choose(page, item) {
  await button(page, 'More actions').click();
  await page.getByText(item).click();
}

it('edits what an endpoint brought from another sender, and lists its attempts', async () => {
  const headers = { 'X-Token': 'hunter2', 'X-Team': { value: 'billing', readable: true }, 'X-Old': 'old' };
  const { endpoint, hook, open, path, publish, deliveries, tenant_id } = await stage.customer({ headers, uid: 'main' });
  hook.answerWith(503, 204);
  await publish();
  await deliveries(1, ({ status }) => status === 'succeeded');
  await open(`endpoints/${endpoint.id}`, async (page) => {
    await choose(page, 'Extra headers…');
    await page.getByLabel('X-Team', { exact: true }).fill('ledger');
    await page.getByLabel('Remove X-Old').check();
    await page.getByLabel('New header').fill('Authorization');
    await page.getByLabel('Its value').fill('Bearer t');
    await look(page);
    await save(page);

    await choose(page, 'Metadata…');
    await page.getByLabel('JSON object').fill('{"account":12345678901234567890}');
    await look(page);
    await save(page);
    await sees(page, '12345678901234567890');
    await look(page);

    await page.getByRole('link', { name: 'Every attempt' }).click();
    await sees(page, 'HTTP 204');
    await look(page);
    await page.getByLabel('Outcome').selectOption('failed');
    await page.getByText('HTTP 204').waitFor({ state: 'detached' });
    await sees(page, 'HTTP 503');
  });
  const kept = { 'X-Token': null, 'X-Team': 'ledger', Authorization: null };
  expect(await stage.api.ok('GET', `${path}/headers`)).toEqual({ headers: kept });
  await publish();
  expect((await hook.requests(3))[2].headers).toMatchObject({ 'x-token': 'hunter2', authorization: 'Bearer t' });

  await open('endpoints', async (page) => {
    await button(page, 'Add endpoint').click();
    await page.getByLabel('URL').fill(hook.url);
    await page.getByText('Advanced').click();
    await page.getByLabel('Svix headers').selectOption('svix');
    await page.getByLabel('Begin as').selectOption('paused');
    await page.getByLabel('Your own id').fill('main');
    await button(page, 'Add endpoint').last().click();
    await sees(page, 'Another endpoint of this tenant has this uid');
    await look(page);
    await page.getByLabel('Your own id').fill('spare');
    await save(page, 'Add endpoint');
  });
  const listed = await stage.surehook.cli('endpoints', 'list', '--tenant', tenant_id, '--uid', 'spare', '--json');
  expect(JSON.parse(listed.stdout)).toMatchObject([{ header_prefix: 'svix', status: 'paused' }]);
});

it('does the same from the command line', async () => {
  const { tenant_id, hook, publish, deliveries, endpoint } = await stage.customer();
  const cli = async (...args) => (await stage.surehook.cli('endpoints', ...args)).stdout;
  const [id, metadata] = ['ep_fromElsewhere1', '{"n":12345678901234567890}'];
  const flags = ['--id', id, '--uid', 'u', '--status', 'disabled', '--header-prefix', 'svix', '--metadata', metadata];
  const added = await cli('add', hook.url, '--tenant', tenant_id, '-H', 'x-old: 1', ...flags, '--json');
  expect(JSON.parse(added)).toMatchObject({ id, uid: 'u', status: 'disabled', header_prefix: 'svix' });
  expect(added).toContain('12345678901234567890');
  const cleared = await cli('update', id, '--uid', '', '--metadata', '', '--no-header-prefix', '--json');
  expect(JSON.parse(cleared)).toMatchObject({ uid: null, metadata: null, header_prefix: null });
  const headers = await cli('headers', id, '-H', 'x-team: a', '--readable', '--remove', 'X-Old', '--json');
  expect(JSON.parse(headers)).toEqual({ headers: { 'x-team': 'a' } });

  const event = await publish();
  await deliveries(1, ({ status }) => status === 'succeeded');
  expect(await cli('attempts', endpoint.id)).toMatch(new RegExp(`${event.id} .* 204\\n`));
  expect(await cli('attempts', endpoint.id, '--failed')).toBe('No attempts.\n');
});
