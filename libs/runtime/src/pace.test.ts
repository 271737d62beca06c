import { Pace } from './pace';
import { pause } from './retrying';

jest.mock('./retrying', () => ({ pause: jest.fn(async (ms) => jest.advanceTimersByTime(ms)) }));
beforeAll(() => jest.useFakeTimers());

it('rests four times as long as each step took, a second at most, until its patience or the process ends', async () => {
  const stopping = new AbortController();
  const pace = new Pace(6000, stopping.signal);
  for (const stepMs of [10, 50, 3000, 2000, 10]) {
    jest.advanceTimersByTime(stepMs);
    expect(await pace.rest()).toBe(true);
  }
  expect(pause.mock.calls.map(([ms]) => ms)).toEqual([40, 200, 1000]);
  stopping.abort();
  expect(await pace.rest()).toBe(false);
});
