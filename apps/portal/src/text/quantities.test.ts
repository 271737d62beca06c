import { textColorOn } from './contrast';
import { bytes, duration, percent, relativeTime } from './quantities';

it('never rounds a success rate up to 100%', () => {
  expect([1, 0.999999, 0.57, 0].map(percent)).toEqual(['100%', '99.9%', '57%', '0%']);
});

it('writes amounts in the largest unit that fits', () => {
  expect([0.4, 999, 1040, 1500, 90_000].map(duration)).toEqual(['0 ms', '999 ms', '1.04 sec', '1.5 sec', '1.5 min']);
  expect([0, 1023, 1536, 2 ** 30].map(bytes)).toEqual(['0 B', '1023 B', '1.5 KiB', '1 GiB']);
  expect([-61_000, 300, 7_200_000].map((time) => relativeTime(time, 0))).toEqual(['1 min. ago', 'now', 'in 2 hr.']);
});

it("chooses text that can be read on the operator's colour", () => {
  expect(['#4f46e5', '#ffd400', '#000000', '#ffffff'].map(textColorOn)).toEqual(['#fff', '#000', '#fff', '#000']);
});
