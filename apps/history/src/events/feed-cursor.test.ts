import fc from 'fast-check';
import { lossAfter, readCursor, writeCursor } from './feed-cursor';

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

describe('a reader that polls a quiet feed after its last event was purged', () => {
  const quiet = { ...feed, ...allPurged, last_accepted_ms: 500 };
  const polled = readCursor(writeCursor('asc', 5, quiet), 'asc');
  const restored = (ms) => ({ ...feed, last_sequence: 5, accepted_ms: ms, last_accepted_ms: ms });

  it('goes on when a restore brings that event back', () => {
    expect(lossAfter(quiet, polled)).toBeUndefined();
    expect(lossAfter(restored(500), polled)).toBeUndefined();
  });

  it('is refused when another event has taken its place, purged or not', () => {
    expect(lossAfter(restored(700), polled)).toMatchObject({ code: 'cursor_mismatch' });
    expect(lossAfter({ ...quiet, last_accepted_ms: 700 }, polled)).toMatchObject({ code: 'cursor_mismatch' });
  });
});

it('reads a damaged cursor as a position that it could have written, or refuses it by name', () => {
  const written = writeCursor('asc', 5, feed);
  expect(readCursor(written, 'asc')).toEqual(cursor);
  const damage = fc.tuple(fc.noBias(fc.nat(written.length)), fc.nat(4), fc.string({ maxLength: 4 }));
  const isHandled = fc.property(damage, ([at, cut, put]) => {
    let read;
    try {
      read = readCursor(written.slice(0, at) + put + written.slice(at + cut), 'asc');
    } catch (error) {
      return error.code === 'invalid_cursor';
    }
    expect(readCursor(writeCursor('asc', read.sequence, read), 'asc')).toEqual(read);
  });
  fc.assert(isHandled, { seed: 22, numRuns: 500 });
});
