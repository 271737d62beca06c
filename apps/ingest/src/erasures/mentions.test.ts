import { idsIn, mentions } from './mentions';

const record = (value, headers = {}) => ({ key: null, value: Buffer.from(value), headers });

it.each([
  ['{"subject":"cus_1", oops', 'cus_1', true],
  ['{"subject":"cus_12"}', 'cus_1', false],
  ['{"payload":"{\\"subject\\":\\"42\\"}"}', '42', true],
  ['{"amount":42}', '42', false],
  ['write to ann+1@example.com.', 'ann+1@example.com', true],
  ['write to joann@example.com', 'ann@example.com', false],
  ['write to ann@example.com.au', 'ann@example.com', false],
])('%s mentions %s: %s', (value, name, expected) => {
  expect(mentions(record(value), name)).toBe(expected);
});

it('finds ids in the value and the headers', () => {
  expect(idsIn(record('{"id": "a", "paid":"no"', { ce_id: Buffer.from('b') }))).toEqual(['a', 'b']);
});
