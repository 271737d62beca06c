import { validate } from '#surehook/domain';
import { applyChange } from './apply-change';
import { EndpointChange } from './endpoint.requests';

const auth = { type: 'sasl', mechanism: 'plain', username: 'acme', password: 'secret' };
const kafka = { destination: 'kafka', url: 'kafkas://broker.example.com:9093/invoices', auth };
const rabbitmq = { destination: 'rabbitmq', url: 'amqps://acme:secret@broker.example.com/shop' };

/** The endpoint that the first change creates, and the others change. */
function after(...changes) {
  const endpoint = { row: {}, secrets: { secret: 'whsec_abcd' } };
  const rules = { allow: [], signatureHeader: 'surehook-signature' };
  for (const change of changes) applyChange(endpoint, validate(EndpointChange, change), rules);
  return endpoint;
}

it('keeps credentials among the secrets, and only their kind in the row', () => {
  const [topic, exchange] = [after(kafka), after(rabbitmq)];
  expect([topic.row.auth_type, topic.secrets.auth]).toEqual(['sasl', auth]);
  expect([exchange.row.url, exchange.secrets.credentials]).toEqual(['amqps://broker.example.com/shop', 'acme:secret']);
  expect(JSON.stringify([topic.row, exchange.row])).not.toContain('secret');
});

it.each([
  [{}, /url.*is required/],
  [{ url: kafka.url }, /must use https, or destination must be kafka/],
  [{ url: 'https://example.com', auth }, /sasl cannot be used with destination http/],
  [{ url: 'https://example.com', options: { exchange: 'x' } }, /options.exchange.*cannot be used/],
  [{ ...kafka, url: 'https://example.com/invoices' }, /must use kafkas/],
  [{ ...kafka, url: 'kafka://broker.example.com/invoices' }, /must use kafkas/],
  [{ ...kafka, url: 'kafka://8.8.8.8/invoices' }, /must use kafkas/],
  [{ ...kafka, url: 'kafkas://10.0.0.1/invoices' }, /not a public address/],
  [{ ...kafka, url: 'kafkas://0x7f.1/invoices' }, /127.0.0.1 is not a public address/],
  [{ ...kafka, url: 'kafkas://[::1]/invoices' }, /not a public address/],
  [{ ...kafka, url: 'kafkas:///invoices' }, /must name a host/],
  [{ ...kafka, url: 'kafkas://broker.example.com' }, /must end in a topic/],
  [{ ...kafka, url: 'kafkas://broker.example.com/a/b' }, /must end in a topic/],
  [{ ...kafka, url: 'kafkas://a:b@broker.example.com/invoices' }, /takes them in auth/],
  [{ ...kafka, batch: {} }, /batch.*cannot be used with destination kafka/],
  [{ ...rabbitmq, url: 'amqps://broker.example.com' }, /must hold a user and a password/],
  [{ ...rabbitmq, url: `${rabbitmq.url}?heartbeat=1` }, /must end in its virtual host/],
  [{ ...rabbitmq, options: { exchange: 'é'.repeat(200) } }, /at most 255 bytes/],
])('refuses %j', (request, reason) => expect(() => after(request)).toThrow(reason));

it.each(['kafkas://other.example.com:9093/invoices', 'kafkas://broker.example.com:9094/invoices'])(
  'does not take the login along to %s',
  (url) => {
    expect(() => after(kafka, { url })).toThrow(/auth.*must be given again/);
    expect(after(kafka, { url, auth }).secrets.auth).toEqual(auth);
    expect(after(kafka, { url, auth: null }).row.auth_type).toBeNull();
  },
);

it('keeps the login for another topic of the same broker', () => {
  expect(after(kafka, { url: `${kafka.url}-2` }).secrets.auth).toEqual(auth);
});

it('changes the destination only with a URL, and with nothing left over of the last', () => {
  expect(() => after(rabbitmq, { destination: 'kafka' })).toThrow(/url.*is required/);
  expect(() => after({ ...rabbitmq, options: { exchange: 'x' } }, kafka)).toThrow(/options.exchange/);
  expect(after(rabbitmq, kafka).secrets.credentials).toBeUndefined();
});
