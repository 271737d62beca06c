import { KafkaClient } from '#surehook/kafka';
import { freePort } from '#surehook/local';
import { eventually, startReceiver, startSurehook, uniqueName } from '#surehook/testing';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';

let surehook, api, receiver, operator, kafka;
const mails = [];
const greylisted = new Set();

const smtp = new SMTPServer({
  authOptional: true,
  disabledCommands: ['STARTTLS'],
  disableReverseLookup: true,
  closeTimeout: 100,
  onRcptTo({ address }, _session, done) {
    const refuse = (responseCode) => done(Object.assign(new Error('refused'), { responseCode }));
    if (address.startsWith('nobody')) return refuse(550);
    if (!address.startsWith('grey') || greylisted.has(address)) return done();
    greylisted.add(address);
    refuse(451);
  },
  onData: (stream, _session, done) => simpleParser(stream).then((mail) => done(void mails.push(mail))),
});

beforeAll(async () => {
  const port = await freePort();
  await new Promise((resolve) => smtp.listen(port, '127.0.0.1', resolve));
  const env = {
    SUREHOOK_RETRY_SCHEDULE: '3s',
    SUREHOOK_BREAKER_FAILURES: '0',
    SUREHOOK_ALERT_AFTER: '2s',
    SUREHOOK_DISABLE_AFTER: '15s',
    SUREHOOK_SMTP_URL: `smtp://127.0.0.1:${port}`,
    SUREHOOK_MAIL_FROM: 'hooks@sender.test',
  };
  [surehook, receiver] = await Promise.all([startSurehook({ env }), startReceiver()]);
  api = surehook.api;
  kafka = new KafkaClient({ brokers: surehook.brokers.split(',') });
  operator = receiver.at();
  await Promise.all([surehook.add('recovery'), api.createEndpoint({ tenant_id: '_surehook', url: operator.url })]);
});
afterAll(() =>
  Promise.all([surehook.stop(), receiver.close(), kafka.close(), new Promise((done) => smtp.close(done))]),
);

async function customer({ tenant_id = uniqueName(), mailbox = uniqueName('owner'), others = [], ...settings } = {}) {
  const hook = receiver.at();
  const address = `${mailbox}@customer.test`;
  const url = `${hook.url}?token=hush`;
  const { id } = await api.createEndpoint({ tenant_id, url, notify_emails: [...others, address], ...settings });
  const path = `/v1/endpoints/${id}`;
  const inbox = () => mails.filter(({ to }) => to.text === address);
  const notices = () =>
    operator.received.map(({ body }) => JSON.parse(body)).filter(({ data }) => data.endpoint_id === id);
  return {
    ...{ id, tenant_id, path, hook, inbox, notices },
    state: () => api.ok('GET', path),
    publish: (count = 1) =>
      api.ok('POST', '/v1/events/batch', { events: Array(count).fill({ tenant_id, type: 'invoice.paid', data: {} }) }),
    mail: (pattern) => eventually(() => inbox().find(({ subject }) => pattern.test(subject)) ?? false),
    notice: (type) => eventually(() => notices().find((notice) => notice.type === type) ?? false),
  };
}

describe('each endpoint', () => {
  it.concurrent('is disabled by failures that outlast the threshold, with one notice of each change', async () => {
    const shop = await customer();
    shop.hook.answerWith({ status: 500, body: 'db is down\r\nBcc: <b>x</b>' });
    await eventually(async () => (await shop.publish(), (await shop.state()).status === 'disabled'));
    expect((await shop.state()).disabled_reason).toBe('failing');

    const { text, subject, html, from } = await shop.mail(/disabled/);
    expect({ subject, html, from: from.text }).toEqual({
      subject: `[Surehook] Your webhook endpoint was disabled: 127.0.0.1:${receiver.port}`,
      html: false,
      from: 'hooks@sender.test',
    });
    expect(text).toContain('Cause: Answered 500');
    expect(text).toContain('HTTP 500\n> db is down\n> Bcc: <b>x</b>\n');
    expect(text).not.toContain('hush');
    const [, token] = new RegExp(`/portal/endpoints/${shop.id}#token=(\\S+)`).exec(text);
    const { data } = await shop.notice('endpoint.disabled');
    expect(data).toMatchObject({
      tenant_id: shop.tenant_id,
      url: shop.hook.url,
      reason: 'failing',
      last_status_code: 500,
    });

    expect(await api.as(token).ok('GET', '/v1/caller')).toMatchObject({ role: 'notice', endpoint_id: shop.id });
    shop.hook.answerWith(204);
    await api.as(token).ok('POST', `${shop.path}/enable`, { replay: true });
    await Promise.all([shop.mail(/recovered/), shop.notice('endpoint.recovered')]);
    expect(
      shop
        .notices()
        .map(({ type }) => type)
        .sort(),
    ).toEqual(['deliveries.dead', 'endpoint.disabled', 'endpoint.failing', 'endpoint.recovered']);
    expect(shop.inbox()).toHaveLength(4);
  });

  it.concurrent('stays enabled after a failed test send, and after 500 quick failures', async () => {
    const shop = await customer({ max_concurrency: 100 });
    shop.hook.answerWith(410);
    await api.ok('POST', `${shop.path}/test`, {});
    await shop.hook.requests(1);
    shop.hook.answerWith(...Array(500).fill(500), 204);
    await shop.publish(500);
    await eventually(async () => {
      expect(await api.list('/v1/deliveries', { endpoint_id: shop.id, status: 'pending', limit: '1000' })).toEqual([]);
      expect(await shop.state()).toMatchObject({ status: 'enabled', health: { failure_streak: 0 } });
    });
    expect(shop.notices().map(({ type }) => type)).not.toContain('endpoint.disabled');
  });

  it.concurrent('is disabled at a 410, but not by one that answers a request from before it was enabled', async () => {
    const shop = await customer({ mailbox: uniqueName('grey'), others: ['nobody@customer.test'] });
    const held = [];
    shop.hook.answerWith((_, response) => held.push(response), 410);
    await shop.publish();
    await shop.hook.requests(1);
    await shop.publish();
    expect((await shop.mail(/disabled/)).text).toContain('It answered 410 Gone');
    expect(await shop.state()).toMatchObject({ status: 'disabled', disabled_reason: 'gone' });

    shop.hook.answerWith(204);
    await api.ok('POST', `${shop.path}/enable`, { replay: true });
    held[0].writeHead(410).end();
    await eventually(async () =>
      expect(await api.list('/v1/deliveries', { endpoint_id: shop.id, status: 'succeeded' })).toHaveLength(2),
    );
    expect((await shop.state()).status).toBe('enabled');
  });

  it.concurrent('has its dead letters told in one notice, and its streak in the metrics', async () => {
    const shop = await customer();
    shop.hook.answerWith(500);
    await shop.publish(7);
    expect((await shop.notice('deliveries.dead')).data.count).toBe(7);
    await shop.mail(/7 webhooks could not be delivered/);
    await eventually(async () =>
      expect((await api.get('/metrics')).text).toContain(
        `surehook_endpoint_failure_streak{tenant_id="${shop.tenant_id}",endpoint_id="${shop.id}"} 14`,
      ),
    );
  });

  it.concurrent("of the operator's own is told of by mail alone, so that notices cannot feed themselves", async () => {
    const own = await customer({ tenant_id: '_surehook' });
    own.hook.answerWith(410);
    const shop = await customer();
    shop.hook.answerWith(410);
    await shop.publish();
    await Promise.all([own.mail(/disabled/), shop.notice('endpoint.disabled')]);
    expect(
      await surehook.sql("SELECT FROM surehook_recovery.outbox WHERE payload->>'endpoint_id' = $1", [own.id]),
    ).toEqual([]);
    expect(JSON.stringify(await api.list('/v1/events', { tenant_id: '_surehook' }))).not.toContain(own.id);
  });
});

describe('afterwards', () => {
  const count = async (table) =>
    Number((await surehook.sql(`SELECT count(*) FROM surehook_recovery.${table}`))[0].count);
  const snapshot = async () => ({
    endpoints: (await api.list('/v1/endpoints')).map(({ status, health }) => ({
      status,
      ...health,
      backlog: 0,
      waiting_on: null,
    })),
    notices: (await surehook.sql('SELECT last_value FROM surehook_recovery.outbox_id_seq'))[0],
    mails: mails.length,
  });

  it('is the same when every fact comes again, and when health is emptied and rebuilt', async () => {
    await eventually(async () => expect([await count('notices'), await count('outbox')]).toEqual([0, 0]));
    const before = await snapshot();
    const topic = `${surehook.prefix}.facts`;
    const repeats = [];
    for await (const records of kafka.readAll(topic)) {
      repeats.push(...records.map(({ value }) => ({ topic, value, shard: JSON.parse(value).job.endpoint })));
    }
    await kafka.producer().send(repeats);
    await eventually(async () => (await kafka.groupLag(`${surehook.prefix}.recovery`, topic)) === 0);
    expect(await snapshot()).toEqual(before);

    await surehook.sql(`UPDATE surehook_recovery.endpoint_states SET failure_streak = 0, failing_since = NULL,
                        last_error = NULL, last_status_code = NULL, succeeded_at = NULL, folded_at = NULL`);
    expect(await snapshot()).not.toEqual(before);
    expect(await surehook.cli('rebuild')).toMatchObject({ code: 0 });
    expect(await snapshot()).toEqual(before);
  });

  it('leaves no row of a deleted tenant', async () => {
    const tables = ['replays', 'replay_items', 'endpoint_states', 'repair_cursors', 'repair_rechecks'];
    expect(await Promise.all(tables.slice(0, 3).map(count))).not.toContain(0);
    for (const { id } of await api.list('/v1/tenants')) await api.ok('DELETE', `/v1/tenants/${id}`);
    await eventually(async () => expect(await Promise.all(tables.map(count))).toEqual([0, 0, 0, 0, 0]));
  });
});
