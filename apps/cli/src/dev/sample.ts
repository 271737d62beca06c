import { EventEmitter, on, once } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { verifySignature } from '#surehook/sdk';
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
    try {
      const body = await buffer(request);
      verifySignature(body, request.headers, secret);
      console.log(`\nWebhook received, signature verified:\n${body}`);
      response.writeHead(204).end();
      verified.emit('webhook', request.headers['webhook-id']);
    } catch (error) {
      console.log(`\nThe sample receiver refused a request: ${(error as Error).message}`);
      response.writeHead(401).end();
    }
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
