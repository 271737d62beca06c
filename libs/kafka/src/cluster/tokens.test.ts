import { log } from '#surehook/runtime';
import { listen } from '#surehook/testing';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tokensOf } from './tokens';

const dir = mkdtempSync(join(tmpdir(), 'surehook-token-'));
let url, now, asked, answer;
const issuer = createServer((_, response) => {
  asked++;
  const [status, body] = answer ?? [200, JSON.stringify({ access_token: `t${asked}`, expires_in: '100' })];
  response.writeHead(status).end(body);
});
const issued = () => tokensOf({ token: { url, clientId: 'a', clientSecret: 'b' } });
log.level = 'silent';

beforeAll(async () => {
  url = `http://127.0.0.1:${await listen(issuer)}`;
  jest.spyOn(Date, 'now').mockImplementation(() => now);
});
beforeEach(() => ([now, asked, answer] = [0, 0, undefined]));
afterAll(() => {
  jest.restoreAllMocks();
  issuer.close().closeAllConnections();
  rmSync(dir, { recursive: true });
});

it('shares a token for half its life, and uses the rest only while the issuer is down', async () => {
  const tokens = issued();
  const at = (ms) => ((now = ms), tokens.current());
  expect([...(await Promise.all([at(0), at(0)])), await at(49_000), await at(50_000)]).toEqual([
    't1',
    't1',
    't1',
    't2',
  ]);
  answer = [503, ''];
  expect(await at(149_000)).toBe('t2');
  await expect(at(150_000)).rejects.toThrow('answered 503');
});

it('replaces a token that the broker refused, at most once a second', async () => {
  const tokens = issued();
  await tokens.current();
  tokens.refused();
  expect(await tokens.current()).toBe('t1');
  now = 1000;
  expect(await tokens.current()).toBe('t2');
});

it('says when an answer has no token', async () => {
  answer = [200, '<html>'];
  await expect(issued().current()).rejects.toThrow('no access_token');
});

it('reads a file anew for each login, however it was saved', async () => {
  const file = join(dir, 'token');
  const tokens = tokensOf({ token: { file } });
  const read = (text) => (writeFileSync(file, text), tokens.current());
  expect([await read('a.b\n'), await read('\ufeffc.d \r\n')]).toEqual(['a.b', 'c.d']);
  await expect(read('\n')).rejects.toThrow('is empty');
  await expect(read('Bearer a.b')).rejects.toThrow('one token and nothing else');
});
