import { Pool } from 'undici';
import { SERVICES } from '#surehook/domain';
import { httpInput } from '../load/http-input';
import { type Context, type Result, Rig } from './rig';
import { cpuSeconds } from './usage';

const LOADS = { 'stages, singly': { clients: 128 }, 'stages, in batches': { clients: 8, each: 100 } };

/** Each service runs in a process of its own, so that the kernel can say what each costs. */
export function stages(context: Context): Promise<Result[]> {
  return Rig.run({ ...context, processes: '1' }, { services: [...SERVICES] }, async (rig) => {
    const { install, traffic } = rig;
    // Past the gateway, which runs in this process and would slow the load.
    const pool = new Pool(install.service('ingest').url);
    const input = httpInput(pool, traffic.publishKey);
    const results: Result[] = [];
    for (const [name, load] of Object.entries(LOADS)) {
      const before = install.processes.map(({ pid }) => cpuSeconds(pid));
      const result = await rig.measure(name, () => traffic.flood({ ...load, events: context.sizes.events, input }));
      const spent = install.processes.map(({ name, pid }, at) => [
        name,
        Math.round(((cpuSeconds(pid) - before[at]!) * 1e6) / result.delivered!),
      ]);
      results.push({ ...result, peak_rss_mb: undefined, details: { cpu_us: Object.fromEntries(spent) } });
    }
    await pool.close();
    return results;
  });
}
