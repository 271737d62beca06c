import { vetWebhook } from './vet-webhook';

const HOME = 'https://example.com/hooks';
const vet = (change) => vetWebhook({ body: '', headers: {}, method: 'POST', url: HOME, ...change }, HOME);

it.each([
  'https://example.org/',
  'http://example.com/',
  'https://example.com:8443/',
  'https://example.com.example.org/',
  'https://example.com@example.org/',
  'https://user@example.com/',
  'blob:https://example.com/x',
  '//example.org/',
  '/\\example.org/',
  'https://',
])('keeps a webhook from going to %s', (url) => expect(vet({ url }).error).toMatch(/must stay within/));

it.each([{ 'a b': '1' }, { a: '1\r\nb: 2' }, { a: 'é' }])('refuses the headers %j', (headers) =>
  expect(vet({ headers }).error).toMatch(/the header/),
);

it('refuses a method that carries no body', () => expect(vet({ method: 'CONNECT' }).error).toMatch(/method/));

it("takes a path, a method and headers, but for Surehook's own", () => {
  const headers = { 'content-type': 'a', 'Content-Type': 'b', 'Webhook-Signature': 'x', Host: 'x', 'X-Mine': '1' };
  expect(vet({ url: '/other?a=b c', method: 'put', headers }).webhook).toEqual({
    body: '',
    headers: { 'content-type': 'b', 'x-mine': '1' },
    method: 'PUT',
    url: 'https://example.com/other?a=b%20c',
  });
});
