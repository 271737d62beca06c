import { RETRY_TIERS } from '#surehook/domain';
import { Settings } from '#surehook/runtime';
import { createDatabase, eventually, ReplicatedPostgres, startReceiver, startSurehook } from '#surehook/testing';
import { GROUPS, Kafka } from '#surehook/topics';

// With repair a day away, whatever arrives has come by its own job, or by the pass that a lost slot sets off.
const ENV = { SUREHOOK_REPAIR_INTERVAL: '1d', SUREHOOK_RETRY_SCHEDULE: '100ms', SUREHOOK_TIMEOUT: '60s' };

// A retry under a Retry-After of an hour stays in a longer tier for the rest of the run.
const SHORT_TIERS = RETRY_TIERS.filter(({ delayMs }) => delayMs < 60_000);

/** A Surehook on a Postgres of its own. Its processes and its Kafka prefix stay through each failover and restore. */
export async function startSite({ services = undefined, env = {} } = {}) {
  const [postgres, receiver] = await Promise.all([ReplicatedPostgres.start(), startReceiver()]);
  const database = await createDatabase(postgres.url);
  const surehook = await startSurehook({ database, services, env: { ...ENV, ...env } });
  const kafka = new Kafka(new Settings(surehook.env));
  const { topics } = kafka;

  const hasRead = (group, topic) =>
    eventually(async () => expect(await kafka.groupLag(kafka.group(group), topic)).toBe(0));
  // Each process finds its old connections dead only as it uses them.
  const reconnected = () => Promise.all(surehook.processes.filter((each) => each.running).map((each) => each.ready()));

  async function failOver() {
    await postgres.failOver();
    await reconnected();
  }

  const site = {
    postgres,
    surehook,
    api: surehook.api,
    receiver,
    failOver,

    /** Each of these marks the present, and gives a function that takes Postgres back to it. */
    setbacks: {
      async 'an asynchronous failover'() {
        await postgres.addStandby('asynchronous');
        await postgres.logSequences(database.name);
        await postgres.caughtUp();
        postgres.link.cut();
        return failOver;
      },
      async 'a restore'() {
        await postgres.dump(database.name);
        return async () => {
          postgres.front.cut();
          await postgres.restore(database.name);
          postgres.front.restore();
          await reconnected();
        };
      },
    },

    /** The internal number of an endpoint, with which a test shows that it really was given out twice. */
    numberOf: async ({ id }) =>
      (await postgres.sql(`SELECT endpoint FROM surehook.endpoints WHERE id = '${id}'`, database.name))[0].endpoint,

    /** Waits until every record in Kafka has been handled and nothing is owed, and gives the audit. */
    async settled() {
      const ends = async () => [await kafka.endOffsets(topics.facts), await kafka.endOffsets(topics.deliveries)];
      return eventually(async () => {
        const before = await ends();
        await hasRead(GROUPS.scheduler, topics.facts);
        await Promise.all(SHORT_TIERS.map(({ name }) => hasRead(GROUPS.tiers, topics.retry(name))));
        await hasRead(GROUPS.delivery, topics.deliveries);
        await Promise.all([GROUPS.history, GROUPS.recovery].map((group) => hasRead(group, topics.facts)));
        const audit = await surehook.api.ok('GET', '/v1/audit');
        expect(audit).toMatchObject({ pending: 0, missing: 0 });
        expect(await ends()).toEqual(before);
        return audit;
      });
    },

    /** Runs `work`, and waits until it has led to this many more facts in Kafka. */
    async causingFacts(count, work) {
      const total = async () => [...(await kafka.endOffsets(topics.facts)).values()].reduce((sum, end) => sum + end);
      const before = await total();
      await work();
      await eventually(async () => expect(await total()).toBeGreaterThanOrEqual(before + count));
    },

    /** Publishes one batch, and gives its ids. */
    async publish(tenant_id, count, type = 'invoice.paid') {
      const events = Array(count).fill({ tenant_id, type, data: {} });
      return (await surehook.api.ok('POST', '/v1/events/batch', { events })).data.map(({ id }) => id);
    },

    async stop() {
      await Promise.all([kafka.close(), receiver.close()]);
      await surehook.stop().finally(() => postgres.stop());
    },
  };
  return site;
}

/** Keeps a hook's requests open. The function that it gives answers them, and later ones get a 204. */
export function holdAnswers(hook) {
  const held = [];
  hook.answerWith((_, response) => held.push(response));
  return (status) => {
    hook.answerWith(204);
    held.forEach((response) => response.writeHead(status).end());
  };
}

/** The distinct ids that reached a hook, sorted. */
export const idsAt = (hook) => [...new Set(hook.received.map(({ headers }) => headers['webhook-id']))].sort();

export const allReach = (hook, ids) => Promise.all(ids.map((id) => hook.requestFor(id)));
