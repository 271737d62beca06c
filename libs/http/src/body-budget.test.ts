import { BodyBudget } from './body-budget';

const MIB = 2 ** 20;
let budget;
beforeEach(() => (budget = new BodyBudget()));

function start(bytes, { at = 0, ...fields } = {}) {
  const upload = { declaredBytes: bytes, evict: jest.fn(), ...fields };
  upload.admitted = budget.grow(upload, bytes, at);
  return upload;
}
const many = (count, bytes, fields?) => Array.from({ length: count }, () => start(bytes, fields));
const evicted = (uploads) => uploads.filter(({ evict }) => evict.mock.calls.length > 0).length;

it('makes room for a smaller upload at once', () => {
  const large = many(32, 2 * MIB);
  expect([start(70_000).admitted, evicted(large)]).toEqual([true, 1]);
});

it('makes room for a larger upload only once others have stalled, which a trickle does not hide', () => {
  const small = many(512, MIB / 8 - 2);
  expect(start(MIB, { at: 500 }).admitted).toBe(false);
  for (const upload of small) budget.grow(upload, MIB / 8 - 1, 900);
  expect([start(MIB, { at: 1000 }).admitted, evicted(small)]).toEqual([true, 8]);
});

it('never evicts a body that is whole, and has room again after its answer', () => {
  const whole = many(4, 16 * MIB);
  for (const upload of whole) budget.complete(upload);
  expect([start(MIB, { at: 5000 }).admitted, start(1000).admitted]).toEqual([false, true]);
  budget.release(whole[0]);
  expect([start(MIB).admitted, evicted(whole)]).toEqual([true, 0]);
});

it("keeps a tenant to half, at no other's cost", () => {
  const other = start(16 * MIB, { tenantId: 'b' });
  const admitted = many(20, 2 * MIB, { tenantId: 'a', at: 5000 }).filter((upload) => upload.admitted);
  expect([admitted.length, evicted([other])]).toEqual([16, 0]);
});
