import { EventEmitter, on, once } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { type Surehook, verifySignature } from '#surehook/sdk';

export const SAMPLE_EVENT = { tenant_id: 'sample', type: 'invoice.paid', data: { invoice: 'inv_442', amount: 1200 } };

const DESCRIPTION = 'The sample receiver of `surehook dev`';
const WAIT_MS = 60_000;

/** Starts a receiver that prints each webhook it gets, and sends it one. The receiver stays up. */
export async function deliverSample(surehook: Surehook): Promise<void> {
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
  const { id } = await surehook.publish(SAMPLE_EVENT);
  for await (const [arrived] of arrivals) if (arrived === id) return;
}

/** The receiver has a new port on each start, while its endpoint is kept. Gives the endpoint's secret. */
async function pointEndpointAt(surehook: Surehook, url: string): Promise<string> {
  const { tenant_id } = SAMPLE_EVENT;
  const { data } = await surehook.get('/v1/endpoints', { query: { tenant_id } });
  const kept = data.find(({ description }) => description === DESCRIPTION);
  if (!kept)
    return (await surehook.post('/v1/endpoints', { body: { tenant_id, url, description: DESCRIPTION } })).secret;
  const path = { id: kept.id };
  await surehook.patch('/v1/endpoints/{id}', { path, body: { url } });
  return (await surehook.get('/v1/endpoints/{id}/secret', { path })).secret;
}
