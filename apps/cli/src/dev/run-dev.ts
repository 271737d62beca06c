import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Surehook } from '#surehook/sdk';
import { type LocalSurehook, withLocalSurehook } from './local-surehook';
import { deliverSample, SAMPLE_EVENT } from './sample';

export async function runDev(options: { dataDir: string; port?: number }): Promise<void> {
  await withLocalSurehook(options, async (surehook) => {
    // With the secrets beside it, this lets `surehook send` and its kin work with no flags.
    writeFileSync(join(options.dataDir, 'url'), surehook.url);
    const api = new Surehook({ url: surehook.url, key: surehook.adminKey });
    // The user's own settings may forbid the sample, by closing loopback to webhooks; all else still works then.
    await deliverSample(api).catch((error) => console.error(`The sample was not delivered: ${error.message}`));
    const path = { id: SAMPLE_EVENT.tenant_id };
    const portal = await api.post('/v1/tenants/{id}/portal-links', { path, body: { lifetime: '7d' } });
    console.log(welcome(surehook, portal.url));
    await new Promise(() => undefined);
  });
  process.exit(0);
}

function welcome({ url, adminKey, env }: LocalSurehook, portalUrl: string): string {
  const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
  const headers = [`Authorization: Bearer ${adminKey}`, 'Content-Type: application/json'];
  const flags = [...headers.map((header) => `-H ${quote(header)}`), `-d ${quote(JSON.stringify(SAMPLE_EVENT))}`];
  return `
Portal     ${portalUrl}
Admin key  ${adminKey}
API        ${url} (reference: ${url}/docs)
Postgres   ${env.SUREHOOK_DATABASE_URL}
Kafka      ${env.SUREHOOK_KAFKA_BROKERS}

Publish an event from another terminal, and watch it arrive here. Ctrl-C stops everything and keeps the data.

curl ${url}/v1/events ${flags.join(' ')}`;
}
