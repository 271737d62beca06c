// The ceiling: answers Surehook's publish call by posting the event, and stores nothing. Usage: forwarder.js PORT
import { createServer } from 'node:http';
import { Agent } from 'undici';
import { standardSignature } from '#surehook/domain';

const agent = new Agent();
const endpoints = new Map<string, URL>();
let forwarded = 0;

async function take(path: string, body: Buffer): Promise<void> {
  const { tenant_id: tenant, url } = JSON.parse(body.toString());
  if (path === '/v1/endpoints') return void endpoints.set(tenant, new URL(url));
  const signed = { id: `evt_${++forwarded}`, timestamp: Math.floor(Date.now() / 1000), body };
  const headers = {
    'webhook-id': signed.id,
    'webhook-timestamp': `${signed.timestamp}`,
    'webhook-signature': standardSignature(['a secret'], signed),
  };
  const { origin, pathname } = endpoints.get(tenant)!;
  const answer = await agent.request({ origin, path: pathname, method: 'POST', headers, body });
  await answer.body.dump();
}

createServer((request, response) => {
  const chunks: Buffer[] = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => take(request.url!, Buffer.concat(chunks)).then(() => response.end()));
}).listen(Number(process.argv[2]), '127.0.0.1', () => console.log('listening'));
