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

it('reads a file with CRLF like a clean one', () => {
  expect(parse(FILE.replaceAll('\n', '\r\n'), env)).toEqual(parse(FILE, env));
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
