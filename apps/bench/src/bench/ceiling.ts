import { join } from 'node:path';
import { Child, freePort } from '#surehook/local';
import { ApiClient } from '#surehook/testing';
import { count, type Result, type Sizes } from './rig';
import { Traffic } from './traffic';

/** The throughput scenario's load, on a forwarder that stores nothing. */
export async function measureCeiling({ events, warmUp }: Sizes): Promise<Result> {
  const port = await freePort();
  const forwarder = new Child(process.execPath, [join(__dirname, 'forwarder.js'), String(port)]);
  await forwarder.printed(/listening/);
  const traffic = await Traffic.start(new ApiClient(`http://127.0.0.1:${port}`, 'unchecked'));
  await count('warming up', traffic, () => traffic.flood({ events: warmUp, clients: 32 }));
  const tally = await count('ceiling', traffic, () => traffic.flood({ events, clients: 128 }));
  await Promise.all([forwarder.stop(), traffic.close()]);
  return { scenario: 'ceiling', ...tally.counts() };
}
