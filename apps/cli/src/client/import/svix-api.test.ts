import { path, waitAfter } from './svix-api';

const NOW = Date.parse('2026-07-04T09:00:00Z');

it.each([
  [1, '7', 7000],
  [1, '0.5', 500],
  [1, 'Sat, 04 Jul 2026 09:02:00 GMT', 120_000],
  [1, 'Sat, 04 Jul 2026 08:00:00 GMT', 250],
  [2, '0', 500],
  [3, 'soon', 1000],
  [50, null, 30_000],
])('waits after try %i with Retry-After %j for %i ms', (tries, retryAfter, expected) => {
  expect(waitAfter(tries, retryAfter, NOW)).toBe(expected);
});

it('keeps an id within its segment of a path', () => {
  expect(path`/app/${'a/b?c'}/endpoint`).toBe('/app/a%2Fb%3Fc/endpoint');
});
