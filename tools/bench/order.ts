import { type Result, Rig } from './rig';
import type { Scenario } from './scenarios';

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

export const ORDER: Record<string, Scenario> = { ordered: manySubjects, 'one-subject': oneSubject };
