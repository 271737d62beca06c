import { EventEmitter, on, once } from 'node:events';
import { createServer, IncomingMessage } from 'node:http';
import { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { standardSignature } from '#surehook/domain';
import { callApi } from './call-api';
import type { LocalSurehook } from './local-surehook';

export const SAMPLE_EVENT = { tenant_id: 'sample', type: 'invoice.paid', data: { invoice: 'inv_442', amount: 1200 } };

const DESCRIPTION = 'The sample receiver of `surehook dev`';
const WAIT_MS = 60_000;

/** Starts a receiver that prints each webhook it gets, and sends it one. The receiver stays up. */
export async function deliverSample(surehook: LocalSurehook): Promise<void> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const secret = await pointEndpointAt(surehook, `http://127.0.0.1:${(server.address() as AddressInfo).port}/webhooks`);

  const verified = new EventEmitter();
  server.on('request', async (request, response) => {
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    const isGenuine = isSigned(request, body, secret);
    console.log(isGenuine ? `\nWebhook received, signature verified:\n${body}` : '\nRefused a request: bad signature');
    response.writeHead(isGenuine ? 204 : 401).end();
    if (isGenuine) verified.emit('webhook', request.headers['webhook-id']);
  });

  const arrivals = on(verified, 'webhook', { signal: AbortSignal.timeout(WAIT_MS) });
  const { id } = await callApi<{ id: string }>(surehook, 'POST', '/v1/events', SAMPLE_EVENT);
  for await (const [arrived] of arrivals) if (arrived === id) return;
}

/** The receiver has a new port on each start, while its endpoint is kept. Gives the endpoint's secret. */
async function pointEndpointAt(surehook: LocalSurehook, url: string): Promise<string> {
  const { tenant_id } = SAMPLE_EVENT;
  type Endpoint = { id: string; description: string; secret: string };
  const { data } = await callApi<{ data: Endpoint[] }>(surehook, 'GET', `/v1/endpoints?tenant_id=${tenant_id}`);
  const kept = data.find(({ description }) => description === DESCRIPTION);
  if (!kept) {
    return (await callApi<Endpoint>(surehook, 'POST', '/v1/endpoints', { tenant_id, url, description: DESCRIPTION }))
      .secret;
  }
  await callApi(surehook, 'PATCH', `/v1/endpoints/${kept.id}`, { url });
  return (await callApi<Endpoint>(surehook, 'GET', `/v1/endpoints/${kept.id}/secret`)).secret;
}

function isSigned({ headers }: IncomingMessage, body: Buffer, secret: string): boolean {
  const signed = { id: String(headers['webhook-id']), timestamp: Number(headers['webhook-timestamp']), body };
  return String(headers['webhook-signature'])
    .split(' ')
    .includes(standardSignature([secret], signed));
}
