import fc from 'fast-check';
import { formatLsn, parseLsn } from './lsn';

it('reads padded and unpadded positions alike', () => {
  expect(parseLsn('00000001/0000A0F0')).toBe(0x1_0000_a0f0n);
  expect(parseLsn('1/A0F0')).toBe(0x1_0000_a0f0n);
});

it('reads back what it writes', () => {
  const positions = fc.bigInt({ min: 0n, max: 2n ** 64n - 1n });
  fc.assert(
    fc.property(positions, (position) => parseLsn(formatLsn(position)) === position),
    { seed: 1 },
  );
});
