import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createDatabase, eventually, runCli, SERVICES, startReceiver, startSurehook } from '#surehook/testing';

/** The topology of docker-compose.yml as processes, with an application's outbox, and two attempts for each run. */
export async function startTopology(env, options = {}) {
  const [application, receiver] = await Promise.all([createDatabase(options.clusterUrl), startReceiver()]);
  await application.sql((await runCli(['outbox', 'sql', '--role', new URL(application.url).username])).stdout);
  const dir = mkdtempSync(join(tmpdir(), 'surehook-topology-'));
  const sources = join(dir, 'sources.yml');
  writeFileSync(sources, `outboxes: [{ name: outbox, url: '${application.url}', table: webhook_outbox }]`);
  const surehook = await startSurehook({
    services: SERVICES,
    gateway: 'nginx',
    database: await createDatabase(options.clusterUrl),
    brokers: options.brokers,
    env: { SUREHOOK_SOURCES: sources, SUREHOOK_RETRY_SCHEDULE: '200ms', OTEL_BSP_SCHEDULE_DELAY: '100', ...env },
  });
  const stop = async () => {
    await surehook.stop();
    await Promise.all([application.drop(), receiver.close()]);
    rmSync(dir, { recursive: true });
  };
  return { surehook, application, receiver, stop };
}

/** Each span of the story, as `service: name`, with what it caused below it. */
export const STORY = `
surehook-relay: send PREFIX.events
  surehook-ingest: ingest
    surehook-recovery: replay
      surehook-relay: send PREFIX.deliveries
        surehook-delivery: POST
    surehook-relay: send PREFIX.deliveries
      surehook-delivery: POST
        surehook-scheduler: wait for retry
          surehook-delivery: POST
            surehook-delivery: dead letter`;

/** An outbox row fails, is retried, dies, is replayed and arrives. What must stay private says `confidential`. */
export async function tellStory({ surehook: { api }, application, receiver }, producer?) {
  const eventId = `evt_${randomBytes(8).toString('hex')}`;
  const tenant_id = `tenant_${eventId}`;
  const hook = receiver.at(`/confidential/${eventId}`).answerWith({ status: 500, body: 'confidential' }, 500, 204);
  const url = `${hook.url.replace('//', '//user:confidential@')}?token=confidential`;
  const endpoint = await api.createEndpoint({ tenant_id, url, headers: { 'x-api-key': 'confidential' } });
  await application.sql(
    `INSERT INTO webhook_outbox (tenant_id, event_id, event_type, payload, traceparent)
     VALUES ($1, $2, 'invoice.paid', '{"card": "confidential"}', $3)`,
    [tenant_id, eventId, producer && `00-${producer.traceId}-${producer.spanId}-01`],
  );
  const delivery = await eventually(
    async () => (await api.list('/v1/dead-letters', { endpoint_id: endpoint.id }))[0] ?? false,
  );
  await api.ok('POST', `/v1/deliveries/${delivery.id}/replay`);
  return { eventId, tenant_id, endpoint, delivery, requests: await hook.requests(3) };
}

/** Draws the spans below `parentId` in the form of STORY. An orphan is left out, so count the lines too. */
export function outline(spans, parentId, indent = '') {
  return spans
    .filter((span) => span.parentId === parentId)
    .map((span) => `\n${indent}${span.service}: ${span.name}${outline(spans, span.id, `${indent}  `)}`)
    .sort()
    .join('');
}
