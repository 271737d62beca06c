import { answered } from '../outcome';
import { readTokenAnswer } from './token-answer';

const read = (body, status = 200, more = {}) =>
  readTokenAnswer(answered({ status, excerpt: typeof body === 'string' ? body : JSON.stringify(body), ...more }));

it.each([
  [{ token_type: 'Bearer', expires_in: 3600 }, 3600],
  [{ token_type: 'bearer', expires_in: '3599' }, 3599],
  [{ token_type: 'BearerToken', expires_in: 1e12 }, 86_400],
  [{ token_type: 'BEARER' }, 300],
  [{ expires_in: null }, 300],
  [{ expires_in: -1 }, 300],
  [{ expires_in: 'soon' }, 300],
])('keeps a token with %j for %i s', (fields, seconds) => {
  const body = `\uFEFF${JSON.stringify({ access_token: 't', ...fields })}\r\n`;
  expect(read(body)).toEqual({ value: 't', lifetimeMs: seconds * 1000 });
});

it.each([
  [read('<html>'), 'The answer is not JSON with an access_token'],
  [read('null'), 'The answer is not JSON with an access_token'],
  [read({ access_token: 5 }), 'The answer is not JSON with an access_token'],
  [read({ access_token: 'a\r\nb: c' }), 'The access_token cannot be sent in a header'],
  [read({ access_token: 't', token_type: 'DPoP' }), 'The token_type is not Bearer'],
  [read({ access_token: 't' }, 200, { truncated: true }), 'The answer has more than 64 KiB'],
  [read('', 302, { location: '/?secret=hush' }), 'Answered 302, and redirects are not followed'],
  [read({ error: 'invalid_client', error_description: 'hush' }, 401), 'Answered 401 Unauthorized (invalid_client)'],
  [read({ error: 'hush' }, 500), 'Answered 500 Internal Server Error'],
])('says what is wrong, and quotes nothing: %#', ({ reason }, expected) => expect(reason).toBe(expected));
