import fc from 'fast-check';
import { AnswerStart } from './answer-start';

function read(text, cuts = []) {
  const start = new AnswerStart();
  const edges = [0, ...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length];
  const chunks = edges.slice(1).map((end, at) => Buffer.from(text.slice(edges[at], end), 'latin1'));
  const passed = chunks.filter(({ length }) => length > 0).map((chunk) => start.take(chunk));
  return { start, passed: Buffer.concat(passed).toString('latin1') };
}

it('passes on the final answer alone, wherever the bytes are cut', () => {
  const before = fc.constantFrom(
    '\r\n',
    'HTTP/1.1 100 Continue\r\n\r\n',
    'HTTP/1.0 100\n\n',
    'HTTP/1.1 103 Early Hints\r\nlink: a\x01\r\nHTTP/1.1 200 OK\r\n\r\n',
  );
  const answer = 'HTTP/1.1 429 Slow\r\nset-cookie: a\x01b\r\nRetry-After: 3\r\n\r\nHTTP/1.1 200 OK\r\n\r\n';
  const property = fc.property(fc.array(before), fc.array(fc.nat(), { size: 'medium' }), (interim, cuts) => {
    const { start, passed } = read(interim.join('') + answer, cuts);
    expect(passed).toBe(answer);
    expect(start.soFar()).toMatchObject({ status: 429, headers: { 'retry-after': '3' } });
    expect(String(start.soFar().body)).toBe('HTTP/1.1 200 OK\r\n\r\n');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it.each([
  'HTTP/1.1 20',
  'HTTP/1.1 200 OK',
  'HTTP/1.1 2000 OK\r\n',
  'HTTP/1.1 099 Low\r\n',
  'HTTP/1.1 100 Continue\r\n\r\n',
  'HTTP/1.1 101 Switching Protocols\r\n\r\nHTTP/1.1 200 OK\r\n',
  '220 mail\r\nHTTP/1.1 200 OK\r\n',
])('finds no final status in %j', (text) => expect(read(text).start.status).toBeUndefined());

it('leaves out a header that is cut short, and keeps no NUL', () => {
  const { start } = read('HTTP/1.1 302 Found\r\nlocation: /a\0b\r\nretry-after: 1');
  expect({ ...start.soFar().headers }).toEqual({ location: '/a\ufffdb' });
});
