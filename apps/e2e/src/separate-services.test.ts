import { execFileSync } from 'node:child_process';
import { Client } from 'pg';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { Webhook as SvixWebhook } from 'svix';
import { eventually, runCli, SERVICES, uniqueName } from '#surehook/testing';
import { receiver, surehook, urlOfRole, useSeparateServices } from './separate-services-install';

useSeparateServices();

it('delivers what came by HTTP and by Kafka, signed, and serves the same bytes', async () => {
  const [tenant_id, hook] = [uniqueName(), receiver.at()];
  const { secret } = await surehook.api.createEndpoint({ tenant_id, url: hook.url });
  const data = '{"id":9007199254740993,"p":1.10,"name":"Zoë"}';
  const event = (id) => `{"tenant_id":"${tenant_id}","id":"${id}","type":"invoice.paid","data":${data}}`;
  await surehook.api.ok('POST', '/v1/events', event('by-http'));
  execFileSync('kcat', ['-P', '-b', surehook.brokers, '-t', `${surehook.prefix}.events`], { input: event('by-kafka') });

  for (const id of ['by-http', 'by-kafka']) {
    const { body, headers } = await hook.requestFor(id);
    expect(String(body).endsWith(`"data":${data}}`)).toBe(true);
    expect(() => new Webhook(secret).verify(body, headers)).not.toThrow();
    expect(() => new SvixWebhook(secret).verify(body, headers)).not.toThrow();
    expect(Stripe.webhooks.constructEvent(body, headers['surehook-signature'], secret).id).toBe(id);
    expect((await surehook.api.get('/v1/events', { tenant_id })).text).toContain(String(body));
  }
});

it.each(SERVICES)("lets the role of %s write no other service's table, and no view", async (service) => {
  const client = new Client(urlOfRole(service));
  await client.connect();
  const { rows } = await client.query(`
    SELECT DISTINCT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname LIKE 'surehook%' AND relkind IN ('r', 'p', 'v')
      AND has_table_privilege(pg_class.oid, 'INSERT, UPDATE, DELETE, TRUNCATE')`);
  await client.end();
  const ownsTables = service !== 'scheduler';
  expect(rows).toEqual(ownsTables ? [{ nspname: `surehook_${service}` }] : []);
});

it('lets each service add to the activity log under its own role', async () => {
  const { id } = await surehook.api.createEndpoint({ tenant_id: uniqueName(), url: receiver.at().url });
  await surehook.api.ok('POST', `/v1/endpoints/${id}/test`);
  await surehook.api.ok('POST', `/v1/endpoints/${id}/pause`);
  const actions = (await surehook.api.list('/v1/activity', { endpoint_id: id })).map(({ action }) => action);
  expect(actions).toEqual(['endpoint.paused', 'endpoint.tested', 'endpoint.created']);
});

it('is unready, and names the grant, while one that it needs is missing', async () => {
  const [tenant_id, hook, role] = [uniqueName(), receiver.at(), `${surehook.database.name}_delivery`];
  await surehook.api.createEndpoint({ tenant_id, url: hook.url });
  await surehook.sql(`REVOKE SELECT ON surehook.events FROM ${role}`);
  await surehook.api.publish({ tenant_id });
  const worker = surehook.service('delivery');
  const [{ stdout }] = await Promise.all([
    runCli(['doctor'], { ...surehook.env, SUREHOOK_DATABASE_URL: urlOfRole('delivery') }),
    eventually(async () => {
      const response = await fetch(`${worker.url}/readyz`);
      const cause = 'cannot load deliveries: permission denied for view events';
      expect([response.status, await response.text()]).toEqual([503, expect.stringContaining(cause)]);
    }),
  ]);
  expect(stdout).toContain('The role lacks grants on surehook.events: run `surehook migrate --roles` again');

  await surehook.sql(`GRANT SELECT ON surehook.events TO ${role}`);
  await hook.requests(1);
  await worker.ready();
});
