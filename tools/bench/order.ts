import { eventually } from '#surehook/testing';
import { type Result, Rig } from './rig';
import type { Scenario } from './scenarios';
import { residentMb } from './usage';

/** `throughput` with every endpoint ordered by subject: 100 tenants with 100 subjects each. */
const manySubjects: Scenario = (context) =>
  Rig.run(context, { subjects: 100 }, async (rig): Promise<Result[]> => {
    const load = (): Promise<void> => rig.traffic.flood({ events: context.sizes.events, clients: 128 });
    return [{ ...(await rig.measure('ordered, 10,000 subjects', load)), share: NaN }];
  });

/** One request at a time. The events arrive far faster, so nearly all are held first. */
const oneSubject: Scenario = (context) => {
  const { events, warmUp } = context.sizes;
  const sizes = { ...context.sizes, warmUp: Math.ceil(warmUp / 10) };
  return Rig.run({ ...context, sizes }, { tenants: 1, subjects: 1 }, async (rig) => [
    await rig.measure('ordered, one subject', () => rig.traffic.flood({ events: events / 10, clients: 8, each: 100 })),
  ]);
};

/** The first event of a subject keeps failing, and all the others are held behind it. */
const held: Scenario = (context) =>
  Rig.run(context, { subjects: 1 }, async (rig) => {
    const { api } = rig.install;
    const events = context.sizes.stored;
    const group = await rig.traffic.addGroup('stuck', 1, 'never');
    const [before_mb, startedAt] = [residentMb(rig.pid, 'VmRSS'), performance.now()];
    await rig.traffic.flood({ events, clients: 8, each: 100, group });
    const waiting = async (): Promise<number> =>
      (await api.ok('GET', `/v1/endpoints/${group.endpointIds[0]}`)).health.backlog;
    await eventually(async () => (await waiting()) >= events - 1, 1_800_000);
    const held_per_second = Math.round((events / (performance.now() - startedAt)) * 1000);
    const details = { held_per_second, before_mb, held_mb: residentMb(rig.pid, 'VmRSS') };
    const beside = await rig.measure(`beside ${events} held`, () => rig.traffic.steady(50, context.sizes.seconds));
    const { missing: audit_missing } = await api.ok('GET', '/v1/audit');
    return [{ ...beside, details: { ...details, audit_missing } }];
  });

export const ORDER: Record<string, Scenario> = { ordered: manySubjects, 'one-subject': oneSubject, held };
