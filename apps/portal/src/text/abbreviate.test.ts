import { abbreviateOptions } from './abbreviate';

it('keeps the start and the end of a long label, and all of one that differs only in its middle', () => {
  const url = (middle, end) => `https://a.test/${middle.repeat(40)}/${end}`;
  expect(abbreviateOptions({ a: url('x', 'eu'), b: url('x', 'us') })).toEqual({
    a: 'https://a.test…xxxxxxxxxxx/eu',
    b: 'https://a.test…xxxxxxxxxxx/us',
  });
  const alike = { a: url('x', 'the-same-long-end'), b: url('y', 'the-same-long-end') };
  expect(abbreviateOptions(alike)).toEqual(alike);
});
