import { summarise } from './summarise';

it('takes each percentile from the class that it falls in', () => {
  const classes = [
    { succeeded: 0, failed: 0, total_ms: 0 },
    { succeeded: 50, failed: 0, total_ms: 50 * 12 },
    { succeeded: 40, failed: 8, total_ms: 48 * 240 },
    { succeeded: 0, failed: 2, total_ms: 2 * 15_000 },
  ];
  expect(summarise(classes)).toEqual({
    attempts: 100,
    succeeded: 90,
    failed: 10,
    success_rate: 0.9,
    latency_ms: { p50: 12, p95: 240, p99: 15_000 },
  });
});

it('reads the coarse classes of release 0.1.0 beside the fine ones, though their numbers come first', () => {
  const coarse = { succeeded: 10, failed: 0, total_ms: 10 * 2900 };
  const fine = { succeeded: 90, failed: 0, total_ms: 90 * 40 };
  expect(summarise([coarse, fine]).latency_ms).toEqual({ p50: 40, p95: 2900, p99: 2900 });
});

it('has no rate and no latency without attempts', () => {
  expect(summarise([])).toMatchObject({ attempts: 0, success_rate: null, latency_ms: null });
});
