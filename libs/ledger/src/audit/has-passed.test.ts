import { hasPassed } from './has-passed';

it.each([
  ['has committed up to the target', 10, { start: 0, end: 12, committed: 10 }, true],
  ['is one record short', 10, { start: 0, end: 12, committed: 9 }, false],
  ['has never committed', 10, { start: 0, end: 10 }, false],
  ['has nothing to read', 0, { start: 0, end: 0 }, true],
  ['is stopped, and the records were deleted', 10, { start: 10, end: 11, committed: 3 }, true],
  ['has yet to rewind after the offsets went backwards', 4, { start: 0, end: 4, committed: 90 }, false],
  ['has read all that is left of a partition that shrank', 90, { start: 0, end: 4, committed: 4 }, true],
])('judges a group that %s', (_, target, progress, passed) => {
  expect(hasPassed(target, progress)).toBe(passed);
});
