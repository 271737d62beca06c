import { changesBetween, hiddenChangesBetween } from './changes';

it('gives only the fields that differ, and takes an absent one for null', () => {
  const before = { url: 'a', types: ['x'], batch: { size: 1 }, note: null, paused: true };
  const after = { url: 'b', types: ['x'], batch: { size: 2 }, limit: 0, paused: false };
  expect(changesBetween(before, after)).toEqual({
    url: { before: 'a', after: 'b' },
    batch: { before: { size: 1 }, after: { size: 2 } },
    paused: { before: true, after: false },
    limit: { before: null, after: 0 },
  });
});

it('says of a secret only that it was set, replaced or removed', () => {
  expect(
    hiddenChangesBetween({ same: 's', replaced: { k: 1 }, removed: 'r' }, { same: 's', replaced: { k: 2 }, set: '' }),
  ).toEqual({
    replaced: { before: '[hidden]', after: '[hidden]' },
    removed: { before: '[hidden]', after: null },
    set: { before: null, after: '[hidden]' },
  });
});

it('cuts long values between characters, and still tells them apart', () => {
  const start = `x${'😀'.repeat(50_000)}`;
  const { before, after } = changesBetween({ code: `${start}1` }, { code: `${start}2` }).code;
  expect(after).not.toBe(before);
  expect(after.length).toBeLessThan(8200);
  expect(after).not.toMatch(/\p{Cs}/u);
});
