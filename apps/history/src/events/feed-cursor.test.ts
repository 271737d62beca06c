import { lossAfter } from './feed-cursor';

const cursor = { order: 'asc', stream: 1, sequence: 5, accepted_ms: 500, purged_through: 0 };
const feed = {
  stream: 1,
  accepted_ms: 500,
  purged_through: 0,
  last_sequence: 9,
  last_accepted_ms: 900,
  oldest_sequence: 1,
};
const purged = { accepted_ms: null, purged_through: 5 };
const allPurged = { ...purged, last_sequence: 5, oldest_sequence: 6 };

it.each([
  ['still has its event', {}, {}],
  ['has purged its event, and none after it', purged, {}],
  ['ends with its event, now purged', { ...allPurged, last_accepted_ms: 500 }, {}],
  ['had purged its event already', allPurged, purged],
  ['did not exist yet', { accepted_ms: null }, { stream: null, sequence: 0, accepted_ms: null }],
])('lets a cursor go on in a feed that %s', (_, now, then) => {
  expect(lossAfter({ ...feed, ...now }, { ...cursor, ...then })).toBeUndefined();
});

it.each([
  ['has another number', { stream: 2 }, {}],
  ['ends before it', { last_sequence: 4, accepted_ms: null }, {}],
  ['has another event in its place', { accepted_ms: 700 }, {}],
  ['ends with another event in its place, now purged', { ...allPurged, last_accepted_ms: 700 }, {}],
  ['has an event where it saw a purged one', { accepted_ms: 700 }, purged],
])('refuses a cursor in a feed that %s', (_, now, then) => {
  expect(lossAfter({ ...feed, ...now }, { ...cursor, ...then })).toMatchObject({ code: 'cursor_mismatch' });
});
