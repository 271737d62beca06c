import { setTimeout as delay } from 'node:timers/promises';
import { eventually, type ServiceProcess } from '#surehook/testing';
import type { Customers } from './customers';
import { fillDisk } from './full-disk';
import type { Random } from './random';
import { failOverAsynchronously, failOverSynchronously, restoreDump } from './replace-postgres';
import type { World } from './world';

/** Does its harm, then undoes no more than a supervisor or the network would. Gives what it hit. */
type Fault = (world: World, random: Random, customers: Customers) => Promise<string>;

/** Makes what its fault needs, such as a standby, before that fault's share of the events begins to flow. */
export type StagedFault = (world: World) => Promise<Fault>;

/** Past the session timeout, so that the process wakes to find its partitions gone. */
const LONG_STOP_MS = 9000;

/** Not `events`: until ingest commits a record, Kafka has the only copy, and no promise covers it. */
const READERS = { deliveries: 'delivery', facts: 'scheduler', retry: 'scheduler' };

function ofProcess(harm: (victim: ServiceProcess, random: Random) => Promise<unknown>): Fault {
  return async ({ install }, random) => {
    const victim = random.pick(install.processes);
    await harm(victim, random);
    if (!victim.running) victim.spawn();
    return victim.name;
  };
}

/** Of several processes behind a port, either the supervisor and so all of them, or one that it must then restart. */
async function kill(victim: ServiceProcess, random: Random): Promise<void> {
  const children = victim.env.SUREHOOK_PROCESSES === '1' ? [] : victim.children();
  const child = children.length > 0 && random.pick([undefined, ...children]);
  if (child) process.kill(child.pid, 'SIGKILL');
  else await victim.kill();
}

function ofBroker(end: 'kill' | 'stop'): Fault {
  return async ({ kafka }, random) => {
    const broker = random.pick(kafka.nodes);
    await broker[end]();
    await delay(random.between(500, 3000));
    await broker.start();
    return `broker ${kafka.nodes.indexOf(broker) + 1}`;
  };
}

function ofConnections(harm: 'cut' | 'hang'): Fault {
  return async ({ proxies }, random) => {
    const index = random.pick([0, random.between(1, proxies.length)]);
    proxies[index]![harm]();
    await delay(random.between(1000, 8000));
    proxies[index]!.restore();
    return index === 0 ? 'to Postgres' : `to broker ${index}`;
  };
}

async function whileFrozen(victims: ServiceProcess[], work: () => Promise<unknown>): Promise<void> {
  victims.forEach((victim) => victim.signal('SIGSTOP'));
  await work().finally(() => victims.forEach((victim) => victim.signal('SIGCONT')));
}

const loseTopicData: Fault = async (world, random) => {
  const { install, kafkaClient } = world;
  const [name, reader] = random.pick(Object.entries(READERS));
  const doomed = await topicsOf(world, name);
  // With its readers frozen first, the topic holds records that nobody has handled.
  await whileFrozen(
    install.processes.filter((copy) => copy.runs(reader)),
    () =>
      delay(1500).then(() => Promise.all(doomed.map((topic) => eventually(() => kafkaClient.deleteRecords(topic))))),
  );
  return name;
};

async function topicsOf({ install, kafkaClient }: World, name = ''): Promise<string[]> {
  const { topics } = await eventually(() => kafkaClient.describeCluster());
  return topics.filter((topic) => topic.startsWith(`${install.prefix}.${name}`));
}

/** Every leader hands over and stays up, as after a rolling restart. With one broker there is nobody to elect. */
const electLeaders: Fault = async (world) => {
  const { kafka, kafkaClient, install } = world;
  if (kafka.nodes.length === 1) return 'nothing';
  const leaders = async (): Promise<string> =>
    (await kafkaClient.describeTopic(`${install.prefix}.deliveries`)).partitions.map(({ leader }) => leader).join();
  const before = await eventually(leaders);
  for (const topic of await topicsOf(world)) await eventually(() => kafkaClient.preferOtherLeaders(topic));
  await eventually(async () => (await leaders()) !== before);
  return 'every topic';
};

const makeTopicAgain: Fault = async (world, random) => {
  const { kafkaClient } = world;
  const name = random.pick(await topicsOf(world, random.pick(Object.keys(READERS))));
  await eventually(async () => {
    if ((await topicsOf(world)).includes(name)) await kafkaClient.deleteTopics([name]);
    return !(await topicsOf(world)).includes(name);
  });
  await delay(random.between(500, 2000));
  const partitions = random.between(1, 7);
  await eventually(async () => {
    await kafkaClient.ensureTopics([{ name, partitions }]);
    await kafkaClient.endOffsets(name);
  });
  return `${name}, with ${partitions} partitions`;
};

const crashPostgres: Fault = async ({ postgres }, random) => {
  await postgres.primary.kill();
  await delay(random.between(500, 3000));
  await postgres.primary.start();
  return 'Postgres';
};

const dropConnections: Fault = async ({ install }) => {
  const others = `pid <> pg_backend_pid() AND backend_type IN ('client backend', 'walsender')`;
  const ended = await eventually(() =>
    install.sql(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE ${others}`),
  );
  return `${ended.length} connections`;
};

const dropSlot: Fault = async ({ install }, random) => {
  const isOutbox = random.pick([false, true]);
  const slots = `pg_replication_slots WHERE (database <> current_database()) = ${isOutbox}`;
  await whileFrozen(
    install.processes.filter((copy) => copy.runs('relay')),
    async () => {
      // Rows that are written now are in no slot's stream once it is dropped.
      await delay(1000);
      await eventually(async () => {
        await install.sql(`SELECT pg_terminate_backend(active_pid, 5000) FROM ${slots}`);
        await install.sql(`SELECT pg_drop_replication_slot(slot_name) FROM ${slots}`);
      });
    },
  );
  return isOutbox ? 'of the outbox' : 'of the event store';
};

const FAULTS: Record<string, Fault> = {
  kill: ofProcess(kill),
  terminate: ofProcess((victim) => victim.terminate()),
  freeze: ofProcess((victim) => whileFrozen([victim], () => delay(LONG_STOP_MS))),
  'broker-death': ofBroker('kill'),
  // A broker that stops in order hands its partitions to the others first.
  'leader-change': ofBroker('stop'),
  'leader-election': electLeaders,
  'topic-loss': loseTopicData,
  'recreated-topic': makeTopicAgain,
  'postgres-crash': crashPostgres,
  'dropped-connections': dropConnections,
  'dropped-slot': dropSlot,
  'full-disk': fillDisk,
  cut: ofConnections('cut'),
  hang: ofConnections('hang'),
};

const STAGED_FAULTS: Record<string, StagedFault> = {
  'sync-failover': failOverSynchronously,
  'async-failover': failOverAsynchronously,
  restore: restoreDump,
};

export const FAULT_KINDS = Object.keys({ ...FAULTS, ...STAGED_FAULTS });

export async function prepareFault(kind: string, world: World): Promise<Fault> {
  return FAULTS[kind] ?? STAGED_FAULTS[kind]!(world);
}

/** Deals kinds from a shuffled deck, so that even a short run meets many. Services are hit most often. */
export function planFaults(count: number, kinds: string[], random: Random): string[] {
  const deck = kinds.flatMap((kind) => (kind === 'kill' && count > kinds.length ? [kind, kind, kind] : kind));
  const plan: string[] = [];
  while (plan.length < count) plan.push(...random.shuffled(deck));
  return plan.slice(0, count);
}
