import { setTimeout as delay } from 'node:timers/promises';
import type { Customers } from './customers';
import type { StagedFault } from './faults';
import { type Holdings, lossBetween, readHoldings } from './holdings';
import type { World } from './world';

/** Long enough for a doomed tenant's webhooks to be sent, and too short for their retries to end. */
const DOOMED_MS = [500, 2000] as const;

/** Commits hang for a while, and are then lost unacknowledged. Nothing is excused. */
export const failOverSynchronously: StagedFault = async ({ postgres }) => {
  await postgres.addStandby('synchronous');
  return async (_, random) => {
    postgres.link.cut();
    await delay(random.between(...DOOMED_MS));
    await postgres.failOver();
    return 'Postgres';
  };
};

export const failOverAsynchronously: StagedFault = async ({ postgres, install }) => {
  await postgres.addStandby('asynchronous');
  await postgres.logSequences(install.database.name);
  await postgres.caughtUp();
  return (world, random, customers) => {
    postgres.link.cut();
    return goBack(world, customers, random.between(...DOOMED_MS), () => postgres.failOver());
  };
};

/** Into the same name, under the same Kafka prefix, and with Surehook left running. The outbox is not restored. */
export const restoreDump: StagedFault = async ({ postgres, install: { database } }) => {
  await postgres.dump(database.name);
  return (world, random, customers) =>
    goBack(world, customers, random.between(...DOOMED_MS), () => postgres.restore(database.name));
};

/** Adds a tenant that `replace` will lose, and afterwards another, which gets the same numbers. */
async function goBack(
  world: World,
  customers: Customers,
  doomedMs: number,
  replace: () => Promise<void>,
): Promise<string> {
  await customers.addTenant();
  await delay(doomedMs);
  const doomed = await lastEndpointNumber(world);
  const before = await crashAndRead(world);
  await replace();
  const loss = lossBetween(before, await readHoldings(world));
  const sendAgain = customers.suffer(loss);
  world.postgres.front.restore();

  await customers.addTenant();
  if ((await lastEndpointNumber(world)) !== doomed)
    throw new Error("The lost endpoints' numbers were not given out again");
  await sendAgain();
  return `Postgres lost ${loss.events.length} events and ${loss.endpoints.length} endpoints`;
}

/** Crashes the primary, and starts it where no client can reach it, to learn exactly what it had committed. */
async function crashAndRead(world: World): Promise<Holdings> {
  const { primary, front } = world.postgres;
  await primary.kill();
  front.cut();
  await primary.start();
  return readHoldings(world);
}

async function lastEndpointNumber({ postgres, install }: World): Promise<number> {
  const [{ max }] = await postgres.sql('SELECT max(endpoint) FROM surehook.endpoints', install.database.name);
  return max;
}
