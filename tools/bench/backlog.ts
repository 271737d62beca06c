import { eventually } from '#surehook/testing';
import { type Context, type Result, Rig } from './rig';
import { residentMb } from './usage';

/** Events pile up for an endpoint that is down, which then returns. */
export function backlog(context: Context): Promise<Result[]> {
  const events = context.sizes.stored;
  return Rig.run(context, {}, async (rig) => {
    const { traffic, install } = rig;
    const group = await traffic.addGroup('down', 1, 'unavailable');
    const waiting = async (): Promise<number> =>
      (await install.api.ok('GET', `/v1/endpoints/${group.endpointIds[0]}`)).health.backlog;
    const details: Record<string, number | number[]> = {};
    // The few that were tried before the breaker opened wait out a retry delay, which says nothing about draining.
    const bulk = Math.ceil(Math.max(events - 200, events / 2));

    const { delivered, missing, duplicates, peak_rss_mb } = await rig.measure('backlog', async () => {
      const { tally } = traffic;
      await traffic.flood({ events, clients: 8, each: 100, group });
      await eventually(async () => (await waiting()) >= bulk, 1_800_000);
      details.parked_per_second = rate(events, tally.beganAt);
      details.parked_rss_mb = residentMb(rig.pid, 'VmRSS');

      group.reply = 'ok';
      const returnedAt = performance.now();
      await tally.settle(1);
      const resumedAt = performance.now();
      details.resume_ms = Math.round(resumedAt - returnedAt);
      details.drained_per_second_by_quarter = [];
      for (let quarter = 1; quarter <= 4; quarter++) {
        const [before, since] = [tally.delivered, performance.now()];
        await tally.settle((bulk * quarter) / 4);
        details.drained_per_second_by_quarter.push(rate(tally.delivered - before, since));
      }
      details.drained_per_second = rate(tally.delivered, resumedAt);
    });
    return [{ scenario: 'backlog', delivered, missing, duplicates, peak_rss_mb, details }];
  });
}

function rate(count: number, since: number): number {
  return Math.round((count / (performance.now() - since)) * 1000);
}
