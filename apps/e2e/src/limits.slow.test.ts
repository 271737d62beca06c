import { ApiClient, uniqueName } from '#surehook/testing';
import { api, event, heap, numbered, repeated, surehook, useLimitsInstall, withData } from './limits-install';

useLimitsInstall();

it('outlives the most values that fit in a publish, given the heap that the manual asks for', async () => {
  const roomy = new ApiClient((await surehook.add('ingest', heap(512))).url, surehook.adminKey);
  const dense = withData(repeated('{}', 349_000));
  expect((await roomy.ok('POST', '/v1/events/batch', `{"events":${repeated(dense, 16)}}`)).data).toHaveLength(16);
  const { body } = await roomy.post('/v1/events/batch', `{"events":${repeated('{}', 5_500_000)}}`);
  expect(body.detail).toMatch(/1,000 events/);
});

it('sheds a flood of large batches with 503, stores exactly the rest, and has room again after it', async () => {
  const tenant_id = uniqueName();
  const batch = Buffer.from(
    JSON.stringify({ events: numbered(15, () => event({ tenant_id, data: 'x'.repeat(1e6) })) }),
  );
  const answers = await Promise.all(numbered(60, () => api.post('/v1/events/batch', batch)));
  const refused = answers.filter(({ status }) => status !== 202);
  expect(new Set(refused.map(({ status, body }) => `${status} ${body.code}`))).toEqual(new Set(['503 overloaded']));
  expect(refused.length).toBeLessThan(60);

  const { data } = await api.ok('POST', '/v1/events/batch', batch);
  expect(data.at(-1).sequence).toBe((60 - refused.length + 1) * 15);
  const page = await api.ok('GET', `/v1/events?tenant_id=${tenant_id}&limit=1000`);
  expect([page.data.length, page.has_more]).toEqual([9, true]);
});
