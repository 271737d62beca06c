import { probe } from './probe';
import { publicCause, Setback } from './setbacks';

const coded = (code, message) => Object.assign(new Error(message), { code });
const denied = coded('42501', 'permission denied for view events');

it('reports failures once they have lasted, and until they are over', () => {
  const setback = new Setback('load');
  setback.failed(denied, 0);
  setback.failed(denied, 2000);
  expect(Setback.lasting(2000)).toEqual([]);
  setback.failed(denied, 3000);
  expect(Setback.lasting(60_000)).toEqual(['cannot load: permission denied for view events']);
  setback.over();
  expect(Setback.lasting(60_000)).toEqual([]);
});

it('forgets failures that have lapsed, and counts afresh', () => {
  const setback = new Setback('send', 3000);
  for (const now of [0, 2000, 4000]) setback.failed(denied, now);
  expect([Setback.lasting(5000).length, Setback.lasting(8000).length]).toEqual([1, 0]);
  setback.failed(denied, 9000);
  expect(Setback.lasting(9000)).toEqual([]);
});

it.each([
  [coded('ECONNREFUSED', ''), 'ECONNREFUSED'],
  [coded('53100', 'No space left on device'), 'No space left on device'],
  [coded('22P02', 'invalid input syntax for type integer: "4242 4242"'), 'error 22P02, whose text is in the log'],
  [new SyntaxError('"4242 4242" is not valid JSON'), 'SyntaxError, whose text is in the log'],
])('gives a cause that quotes no record: %s', (error, cause) => {
  expect(publicCause(error)).toBe(cause);
});

it('asks a hanging server once, and again when it has answered', async () => {
  jest.useFakeTimers();
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  const ask = jest.fn(() => promise);
  const check = probe('Kafka', ask);
  const first = check();
  await jest.advanceTimersByTimeAsync(3000);
  expect([await first, await check()]).toEqual(Array(2).fill('Kafka does not answer within 3 s'));
  expect(ask).toHaveBeenCalledTimes(1);
  resolve();
  await jest.advanceTimersByTimeAsync(0);
  expect(await check()).toBeUndefined();
  jest.useRealTimers();
});
