import { execFileSync } from 'node:child_process';
import { copiesOf } from '#surehook/local';
import { createInstall, eventually, startReceiver, startSurehook } from '#surehook/testing';

const env = { SUREHOOK_RETRY_SCHEDULE: Array(200).fill('1s').join(), SUREHOOK_REPAIR_INTERVAL: '1s' };
const stops = [];
afterAll(() => Promise.all(stops.map((stop) => stop())));

it('delivers what was pending in a dump, once restored under a new prefix', async () => {
  const [original, receiver] = await Promise.all([startSurehook({ env }), startReceiver()]);
  stops.push(
    () => original.stop(),
    () => receiver.close(),
  );
  const publish = async ({ api }) => (await api.publish({ tenant_id: 'acme' })).id;
  await original.api.createEndpoint({ tenant_id: 'acme', url: receiver.url });
  await publish(original);
  await receiver.requests(1);
  receiver.answerWith(500);
  const failing = await publish(original);
  await eventually(async () => {
    const deliveries = await original.api.list('/v1/deliveries', { tenant_id: 'acme' });
    expect(deliveries).toMatchObject([{ last_status_code: 500 }, { status: 'succeeded' }]);
  });
  const justAccepted = await publish(original);
  const dump = execFileSync(copiesOf('pg_dump')[0], [original.database.url]);
  await original.service().kill();

  const { SUREHOOK_ENCRYPTION_KEYS } = original.env;
  const restored = await createInstall({ env: { ...env, SUREHOOK_ENCRYPTION_KEYS } });
  stops.push(() => restored.stop());
  execFileSync(copiesOf('psql')[0], ['-q', '-v', 'ON_ERROR_STOP=1', restored.database.url], {
    input: dump,
    stdio: 'pipe',
  });
  const hook = receiver.at('/').answerWith(204);
  await restored.start();
  const later = await publish(restored);

  const ids = (await hook.requests(3)).map(({ headers }) => headers['webhook-id']);
  expect(ids.sort()).toEqual([failing, justAccepted, later].sort());
  await eventually(async () => {
    expect(await restored.api.ok('GET', '/v1/audit')).toMatchObject({ owed: 4, succeeded: 4, missing: 0 });
  });
}, 300_000);
