import { parseSources } from './sources';

const parse = (yaml, env = {}) => parseSources(yaml, 'sources.yaml', env);

const FILE = `outboxes:
  - name: billing
    url: \${BILLING_URL}
    table: webhook_outbox
    tenant_id: 007
    columns: { subject: order_id }
topics:
  - topic: outbox.event.order
    start: \${START:-earliest}
    format: debezium
    tenant_id: { header: tenant }
    subject: { key: true }
    id: { field: /order/id }
`;
const env = { BILLING_URL: 'postgres://app:secret@db/billing' };

it('reads outboxes and topics, with their defaults and variables', () => {
  expect(parse(FILE, env)).toEqual({
    outboxes: [
      {
        name: 'billing',
        url: env.BILLING_URL,
        table: 'webhook_outbox',
        layout: 'standard',
        mode: 'cdc',
        tenant_id: '007',
        columns: { subject: 'order_id' },
      },
    ],
    topics: [
      {
        topic: 'outbox.event.order',
        start: 'earliest',
        format: 'debezium',
        tenant_id: { header: 'tenant' },
        subject: { key: true },
        id: { field: '/order/id' },
      },
    ],
  });
});

it.each(['\r\n', '\r'])('reads a file whose lines end in %j like a clean one', (end) => {
  expect(parse(`# ours\n${FILE}`.replaceAll('\n', end), env)).toEqual(parse(FILE, env));
});

it.each(['', '# nothing yet\n', 'outboxes:\ntopics:\n'])('finds no sources in %j', (yaml) => {
  expect(parse(yaml)).toEqual({ outboxes: [], topics: [] });
});

it("keeps a variable's text from becoming YAML", () => {
  const [source] = parse(FILE.replace('007', '${TENANT}'), { ...env, TENANT: 'a: b # c' }).outboxes;
  expect(source.tenant_id).toBe('a: b # c');
});

it.each([
  ['BILLING_URL', 'OTHER', 'line 3: the variable OTHER is not set'],
  ['    table:', '    tabel:', 'line 4: outboxes[0].tabel: is not a known field'],
  ['{ subject:', '{ subjet:', 'line 6: outboxes[0].columns.subjet: is not a known field'],
  [/ +start.*\n/, '', 'line 8: topics[0].start: is required; expected earliest or latest'],
  ['debezium', 'avro', 'line 10: topics[0].format: expected surehook or cloudevents or debezium or raw'],
  ['debezium', 'raw', 'line 8: topics[0].type: is required with format raw'],
  ['{ header: tenant }', '{ heder: tenant }', 'line 11: topics[0].tenant_id: expected a fixed name, { header'],
  ['/order/id', 'order.id', 'line 13: topics[0].id.field: expected a JSON pointer'],
  ['{ field: /order/id }', 'order_id', 'line 13: topics[0].id: cannot be fixed'],
  ['    format:', '\tformat:', 'line 10: Tabs are not allowed'],
  ['webhook_outbox', '*table', 'line 4: no anchor is named table'],
  [/$/, '  - { topic: outbox.event.order, start: latest }', 'line 14: topics[1].topic: is listed twice'],
])('names the line when %s becomes %j', (before, after, message) => {
  expect(() => parse(FILE.replace(before, after), env)).toThrow(`sources.yaml ${message}`);
});

describe("a topic's servers", () => {
  const topic = (fields, env?) => parse(`topics:\n  - { topic: t, start: latest, ${fields} }`, env).topics[0];

  it('are read with their logins and certificates', () => {
    const CA = '-----BEGIN CERTIFICATE-----\nx';
    const kafka = 'kafka: { brokers: [a:1, b:2], tls: true, sasl: { mechanism: OAUTHBEARER, token_file: /t } }';
    expect(topic(`${kafka}, schema_registry: { url: "https://r", tls: { ca: "\${CA}" } }`, { CA })).toMatchObject({
      kafka: { brokers: ['a:1', 'b:2'], tls: {}, sasl: { mechanism: 'oauthbearer', token: { file: '/t' } } },
      schema_registry: { url: 'https://r', tls: { ca: CA } },
    });
    expect(topic('kafka: { brokers: "a:1, b:2", tls: false }').kafka).toEqual({ brokers: ['a:1', 'b:2'] });
  });

  it.each([
    ['kafka: { brokers: [] }', 'kafka.brokers: expected a list of host:port'],
    ['kafka: { brokers: [a] }', 'kafka.brokers[0]: expected host:port'],
    ['kafka: { brokers: [a:1], sasl: {} }', 'kafka.sasl: username and password are required'],
    ['kafka: { brokers: [a:1], sasl: { mechanism: oauthbearer } }', 'exactly one of token_url and token_file'],
    ['kafka: { brokers: [a:1], sasl: { token_file: /t } }', 'token_file needs mechanism to be oauthbearer'],
    ['kafka: { brokers: [a:1], tls: { ca: ca.pem } }', 'kafka.tls.ca: expected PEM text'],
    ['schema_registry: { url: "https://a:b@r" }', 'schema_registry.url: expected no login in the URL'],
    ['schema_registry: { url: "https://r", username: a }', 'username and password go together'],
    ['data: /order', 'data: expected { field: /json/pointer }'],
  ])('refuse %s', (fields, message) => expect(() => topic(fields)).toThrow(message));
});

describe('where', () => {
  const topic = (where) => `topics:\n  - topic: t\n    start: latest\n    where: ${where}\n`;

  it.each([
    [
      '{ a: 9007199254740993, b: "1", c: true, d: null, e: 007, f: .5 }',
      '{"a":9007199254740993,"b":"1","c":true,"d":null,"e":"007","f":0.5}',
    ],
    ['{ a: &list { $in: [x, 1.10] }, b: *list }', '{"a":{"$in":["x",1.10]},"b":{"$in":["x",1.10]}}'],
    ['\n      a: ${MIN}\n      b: "${MIN}"', '{"a":5,"b":"5"}'],
    ['', undefined],
  ])('keeps the types and digits of %j', (yaml, json) => {
    expect(parse(topic(yaml), { MIN: '5' }).topics[0].where).toBe(json);
  });

  it('is refused with the line and path of its fault', () => {
    expect(() => parse(topic('\n      a:\n        $regex: x'))).toThrow(
      /line 6: topics\[0\]\.where\.a\.\$regex: is not an operator/,
    );
    expect(() => parse(topic('public'))).toThrow(/where: expected a pattern/);
  });
});

it("reads the outboxes without the topics' variables, but not without their own", () => {
  const yaml = 'topics: [{ topic: "${SECRET}" }]\noutboxes: [{ name: a, url: "${URL}", table: t }]';
  const read = (env) => parseSources(yaml, 'sources.yaml', env, { skipTopics: true });
  expect(read({ URL: 'postgres://127.0.0.1/a' })).toMatchObject({ outboxes: [{ name: 'a' }], topics: [] });
  expect(() => read({})).toThrow(/line 2: the variable URL is not set$/);
});
