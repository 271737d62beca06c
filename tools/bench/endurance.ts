import { setTimeout as delay } from 'node:timers/promises';
import { step } from '#surehook/local';
import { type Context, type Result, Rig, spent } from './rig';
import { residentMb } from './usage';

/** Lets the warm-up's last commits and garbage collection pass. */
const COOL_DOWN_MS = 10_000;

export function idle(context: Context): Promise<Result[]> {
  const { seconds } = context.sizes;
  return Rig.run(context, {}, (rig) =>
    step('  idle', async () => {
      await delay(COOL_DOWN_MS);
      const before = rig.cpuSeconds();
      await delay(seconds * 1000);
      const percent_of_a_core = spent(before, rig.cpuSeconds(), 100 / seconds);
      return [{ scenario: 'idle', details: { percent_of_a_core, rss_mb: residentMb(rig.pid, 'VmRSS') } }];
    }),
  );
}

/** Steady traffic for a long time, with resident memory noted each minute. */
export function soak(context: Context): Promise<Result[]> {
  const { soakMinutes, soakRate } = context.sizes;
  return Rig.run(context, {}, async (rig) => {
    const rss_mb_each_minute: number[] = [];
    const result = await rig.measure('soak', async () => {
      for (let minute = 0; minute < soakMinutes; minute++) {
        await rig.traffic.steady(soakRate, 60);
        rss_mb_each_minute.push(residentMb(rig.pid, 'VmRSS'));
      }
    });
    return [{ ...result, details: { rss_mb_each_minute } }];
  });
}
