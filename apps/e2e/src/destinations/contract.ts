import { verifySignature } from '#surehook/sdk';
import { eventually, type Install, startSurehook, type TcpProxy } from '#surehook/testing';
import { createServer } from 'node:net';
import { once } from 'node:events';
import { startStubResolver } from '../delivery/stub-resolver';
import { subscribe } from '../delivery/subscriber';

export interface Arrival {
  body: string;
  /** By lower-case name. Absent where messages have none. */
  headers?: Record<string, string>;
}

/** One path, topic, queue or bucket, which no other test uses. */
export interface Inbox {
  /** What an endpoint needs to reach it. The `url` leads through the server's `proxy`. */
  fields: { url: string; [field: string]: unknown };
  /** All that it has taken so far, oldest first. */
  read(): Promise<Arrival[]>;
  /** Makes it refuse messages. Gives the cure. */
  refuse(): Promise<() => unknown>;
  /** Makes it ask for a slower pace. Gives the cure. `owner` is its endpoint, as `subscribe` gives it. */
  slowDown(owner): Promise<() => unknown>;
}

/** The far side of a destination. */
export interface FarSide {
  proxy: TcpProxy;
  inbox(): Promise<Inbox>;
  /** The same fields, with `password` in place of the right secret. */
  withPassword(fields: Inbox['fields'], password: string): Inbox['fields'];
  /** What the delivery log must say in each case. */
  says: Record<'refusal' | 'slowDown' | 'wrongCredentials', RegExp>;
  /** For a bucket, in which a repeat replaces the first copy, and a queue that drops it. */
  keepsOneCopy?: true;
  /** For a bucket, whose objects cannot be read in the order of their arrival. */
  hasNoOrder?: true;
  stop(): unknown;
}

const ENV = {
  SUREHOOK_RETRY_SCHEDULE: Array(60).fill('500ms').join(),
  // So whatever is taken for a client's error is a dead letter at once.
  SUREHOOK_CLIENT_ERROR_ATTEMPTS: '1',
  SUREHOOK_EGRESS_ALLOW: '127.0.0.1/32',
  SUREHOOK_SHUTDOWN_GRACE: '500ms',
};

const idsIn = (arrivals: Arrival[]) => arrivals.map(({ body }) => JSON.parse(body).id);

/** Declares the tests that every destination passes. Gives what a file's own tests need, once they run. */
export function destinationContract<Far extends FarSide>(start: () => Promise<Far>, env = {}) {
  const stage = { far: undefined as Far, surehook: undefined as Install, connect, failure, arrivals };
  let resolver;

  beforeAll(async () => {
    resolver = await startStubResolver({ 'outside.test': '127.0.0.2' });
    await Promise.all([
      start().then((far) => (stage.far = far)),
      startSurehook({ env: { ...ENV, SUREHOOK_EGRESS_DNS: resolver.address, ...env } }).then(
        (surehook) => (stage.surehook = surehook),
      ),
    ]);
  }, 240_000);
  afterAll(() => Promise.all([stage.surehook?.stop(), stage.far?.stop(), resolver.close()]));

  /** A new inbox, and a new tenant whose endpoint leads to it. */
  async function connect(settings = (fields: Inbox['fields']): object => fields) {
    const inbox = (await stage.far.inbox()) as Awaited<ReturnType<Far['inbox']>>;
    return { inbox, ...(await subscribe(stage.surehook, inbox.fields, settings(inbox.fields))) };
  }

  /** The event's delivery, once an attempt has failed in this way. */
  function failure(owner, event, error: RegExp) {
    return owner.delivery(event, { last_error: expect.stringMatching(error) });
  }

  function arrivals(inbox: Inbox, count: number): Promise<Arrival[]> {
    return eventually(async () => {
      const taken = await inbox.read();
      expect(taken).toHaveLength(count);
      return taken;
    });
  }

  /** After the cure, a delivery arrives by itself if it is pending, and through a replay if it is dead. */
  async function recovers(owner, event) {
    await eventually(async () => {
      const { id, status } = await owner.delivery(event, {});
      if (status === 'dead') await stage.surehook.api.ok('POST', `/v1/deliveries/${id}/replay`);
      expect(status).toBe('succeeded');
    });
    expect(idsIn(await owner.inbox.read())).toContain(event.id);
  }

  describe('as a destination', () => {
    it.concurrent('takes the signed bytes of an event, and again in a replay', async () => {
      const { inbox, endpoint, publish, delivery, tenant_id } = await connect();
      const event = await publish({ subject: 'inv_1', data: { note: 'Grüße 🎉' } });
      const { id, attempts } = await delivery(event, { status: 'succeeded' });
      expect(attempts).toMatchObject([{ error: null, url: endpoint.url }]);
      const [{ body, headers }] = await arrivals(inbox, 1);
      expect(body).toBe((await stage.surehook.api.get(`/v1/events/${event.id}`, { tenant_id })).text);
      if (headers) expect(verifySignature(body, headers, endpoint.secret).id).toBe(event.id);

      await stage.surehook.api.ok('POST', `/v1/deliveries/${id}/replay`);
      await delivery(event, { status: 'succeeded', attempt_count: 2 });
      expect((await arrivals(inbox, stage.far.keepsOneCopy ? 1 : 2)).at(-1).body).toBe(body);
    });

    it.concurrent('logs a refusal, and delivers once it is mended', async () => {
      const owner = await connect();
      const cure = await owner.inbox.refuse();
      const event = await owner.publish();
      await failure(owner, event, stage.far.says.refusal);
      await cure();
      await recovers(owner, event);
    });

    it.concurrent('waits when it is asked to slow down, and gives nothing up', async () => {
      const owner = await connect();
      const cure = await owner.inbox.slowDown(owner);
      const event = await owner.publish();
      expect((await failure(owner, event, stage.far.says.slowDown)).status).toBe('pending');
      await cure();
      await owner.delivery(event, { status: 'succeeded' });
      expect(idsIn(await owner.inbox.read())).toContain(event.id);
    });

    it.concurrent('fails with wrong credentials, shows them nowhere, and takes new ones', async () => {
      const password = 'not-the-password';
      const owner = await connect((fields) => stage.far.withPassword(fields, password));
      const event = await owner.publish();
      const failed = await failure(owner, event, stage.far.says.wrongCredentials);
      expect(await owner.inbox.read()).toEqual([]);
      const { api, logs } = stage.surehook;
      const rows = await stage.surehook.sql('SELECT * FROM surehook_control.endpoints');
      const activity = await api.list('/v1/activity', { endpoint_id: owner.endpoint.id });
      expect(JSON.stringify([owner.endpoint, failed, rows, activity, logs])).not.toContain(password);

      await api.ok('PATCH', owner.path, owner.inbox.fields);
      await recovers(owner, event);
    });

    it.concurrent('opens no connection to a blocked address', async () => {
      let connections = 0;
      const outside = createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.2');
      await once(outside, 'listening');
      const at = (host, { url, ...fields }) => {
        const moved = Object.assign(new URL(url), { hostname: host, port: outside.address().port });
        return { ...fields, url: moved.href };
      };
      try {
        await expect(connect((fields) => at('127.0.0.2', fields))).rejects.toThrow('url_not_allowed');
        const owner = await connect((fields) => at('outside.test', fields));
        await failure(owner, await owner.publish(), /^Blocked address: 127.0.0.2 is not a public address/);
        expect(connections).toBe(0);
        await stage.surehook.api.ok('DELETE', owner.path);
      } finally {
        outside.close();
      }
    });

    it.concurrent('takes a test event', async () => {
      const { inbox, path } = await connect();
      await stage.surehook.api.ok('POST', `${path}/test`, { type: 'invoice.paid' });
      const [{ body, headers }] = await arrivals(inbox, 1);
      expect(JSON.parse(body).type).toBe('invoice.paid');
      if (headers) expect(headers['surehook-test']).toBe('true');
    });

    it.concurrent('gets what passes its filter, as its transformation leaves it', async () => {
      const { inbox, publish, delivery } = await connect((fields) => ({
        ...fields,
        filter: { data: { amount: { $gt: 100 } } },
        transformation: 'function handler(w) { w.payload = { cents: w.payload.data.amount }; return w; }',
      }));
      await publish({ data: { amount: 5 } });
      await delivery(await publish({ data: { amount: 500 } }), { status: 'succeeded' });
      expect(await arrivals(inbox, 1)).toMatchObject([{ body: '{"cents":500}' }]);
    });
  });

  // These break the one proxy, so they run one after another.
  describe('as a destination that is in trouble', () => {
    afterEach(() => stage.far.proxy.restore());

    it('retries through an outage, and keeps the order', async () => {
      const owner = await connect((fields) => ({ ...fields, ordering: 'subject' }));
      const events = [await owner.publish({ subject: 'inv_1' })];
      await owner.delivery(events[0], { status: 'succeeded' });
      stage.far.proxy.cut();
      for (let n = 0; n < 3; n++) events.push(await owner.publish({ subject: 'inv_1' }));
      expect((await failure(owner, events[1], /^(Connection|TLS handshake) failed/)).status).toBe('pending');
      await owner.delivery(events[3], { waiting_on: 'order', attempt_count: 0 });
      stage.far.proxy.restore();
      await owner.delivery(events[3], { status: 'succeeded' });
      const [arrived, sent] = [idsIn(await arrivals(owner.inbox, 4)), events.map(({ id }) => id)];
      if (stage.far.hasNoOrder) expect(arrived.sort()).toEqual(sent.sort());
      else expect(arrived).toEqual(sent);
    });

    it('gives up an attempt that hangs at its timeout, on an old connection and on a new one', async () => {
      const owner = await connect();
      await owner.delivery(await owner.publish(), { status: 'succeeded' });
      stage.far.proxy.hang();
      await stage.surehook.api.ok('PATCH', owner.path, { timeout: '300ms' });
      const event = await owner.publish();
      const attempts = await eventually(async () => {
        const { attempts } = await owner.delivery(event, { status: 'pending' });
        return attempts.length >= 2 && attempts;
      });
      for (const { error } of attempts) expect(error).toBe('Timeout: no answer within 0.3 s');
      await stage.surehook.api.ok('PATCH', owner.path, { timeout: null });
      stage.far.proxy.restore();
      await owner.delivery(event, { status: 'succeeded' });
    });

    it('stops in order with a message in flight, and sends it after the restart', async () => {
      const owner = await connect((fields) => ({ ...fields, timeout: '5m' }));
      await owner.delivery(await owner.publish(), { status: 'succeeded' });
      stage.far.proxy.hang();
      const event = await owner.publish();
      // Unfinished jobs are parked after a second, by when this one has been sent.
      await owner.backlogIs(1);
      expect(await stage.surehook.service().terminate()).toBe(0);
      stage.far.proxy.drop();
      stage.far.proxy.restore();
      await stage.surehook.service().start();
      await owner.delivery(event, { status: 'succeeded', attempt_count: 1 });
      expect(idsIn(await owner.inbox.read())).toContain(event.id);
    });
  });

  return stage;
}
