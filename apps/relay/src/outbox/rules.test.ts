import { publicationName, toRfc3339 } from '#surehook/outbox';
import fc from 'fast-check';
import { failoverWarnings } from './failover-warnings';

it.each([
  ['2026-07-04 09:14:22.123456+00', '2026-07-04T09:14:22.123456+00:00'],
  ['2026-07-04 09:14:22-03', '2026-07-04T09:14:22-03:00'],
  ['2026-07-04T09:14:22+05:30', '2026-07-04T09:14:22+05:30'],
  ['2026-07-04 09:14:22', '2026-07-04T09:14:22Z'],
])('writes the time %s as %s', (printed, expected) => {
  expect(toRfc3339(printed)).toBe(expected);
});

it('gives each outbox a name of its own that is safe in SQL', () => {
  const name = fc.stringMatching(/^[\w-]{1,64}$/);
  const property = fc.property(name, (outbox) => {
    expect(publicationName(outbox)).toMatch(/^[a-z0-9_]{1,49}$/);
    const likeness = outbox.toLowerCase().replaceAll('-', '_');
    expect(publicationName(likeness) === publicationName(outbox)).toBe(likeness === outbox);
  });
  fc.assert(property, { seed: 1 });
});

it.each([
  ['cdc', {}, undefined],
  ['cdc', { has_standby: true }, /name one in synchronous_standby_names, or name .* synchronized_standby_slots/],
  ['poll', { has_standby: true }, /name one in synchronous_standby_names$/],
  ['cdc', { has_standby: true, standby_slots: 's1' }, undefined],
  ['cdc', { standbys: 's1' }, /is cancelled.*: name .* synchronized_standby_slots/],
  ['cdc', { standbys: 's1', standby_slots: null }, /Postgres 17 .* synchronized_standby_slots/],
  ['cdc', { standbys: 's1', commit: 'local' }, /set synchronous_commit to on/],
  ['cdc', { standbys: '*', standby_slots: 's1' }, /matches the relay/],
  ['poll', { standbys: '*', standby_slots: 's1' }, /use mode: cdc/],
])('names the setting that a %s outbox lacks with %j', (mode, differences, warning) => {
  const alone = { standbys: '', commit: 'on', standby_slots: '', has_standby: false, application: 'surehook relay' };
  expect(failoverWarnings(mode, { ...alone, ...differences })).toEqual(warning ? [expect.stringMatching(warning)] : []);
});
