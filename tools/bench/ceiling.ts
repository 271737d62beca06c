import { join } from 'node:path';
import { Child, freePort } from '#surehook/local';
import { ApiClient } from '#surehook/testing';
import { count, type Result, type Sizes } from './rig';
import { Traffic } from './traffic';

/** A shared machine's speed drifts within minutes, so each scenario gets a ceiling of its own. */
export async function withShares(results: Result[], sizes: Sizes): Promise<Result[]> {
  if (!results.some((result) => 'share' in result)) return results;
  const ceiling = await measureCeiling(sizes);
  return results.map((result) =>
    'share' in result
      ? { ...result, ceiling, share: Math.round((result.per_second! / ceiling) * 1000) / 1000 }
      : result,
  );
}

/** The throughput scenario's load, on a forwarder that stores nothing. */
async function measureCeiling({ events, warmUp }: Sizes): Promise<number> {
  const port = await freePort();
  const forwarder = new Child(process.execPath, [join(__dirname, 'forwarder.js'), String(port)]);
  await forwarder.printed(/listening/);
  const traffic = await Traffic.start(new ApiClient(`http://127.0.0.1:${port}`, 'unchecked'), 'unchecked');
  await count('warming up the forwarder', traffic, () => traffic.flood({ events: warmUp, clients: 32 }));
  const tally = await count('ceiling', traffic, () => traffic.flood({ events, clients: 128 }));
  await Promise.all([forwarder.stop(), traffic.close()]);
  const { missing, per_second } = tally.counts();
  if (missing) throw new Error(`${missing} deliveries never arrived from the forwarder`);
  return per_second;
}
