import { payloadTags } from './payload-tags';

it('takes strings and exact numbers, alone or in a list, each once', () => {
  const data = '{"order":{"id":9007199254740993},"a/b":"x","lines":["y", "x", 7, {"no":1}]}';
  expect(payloadTags(data, ['/order/id', '/a~1b', '/lines'])).toEqual(['9007199254740993', 'x', 'y', '7']);
});

it('passes over what can be no tag', () => {
  const data = JSON.stringify({ a: null, b: true, c: {}, d: '', e: 'x'.repeat(256), f: 'nul\0' });
  expect(payloadTags(data, ['/a', '/b', '/c', '/d', '/e', '/f', '/missing/too'])).toEqual([]);
});

it('takes the first hundred of a long list', () => {
  const numbers = Array.from({ length: 500 }, (_, at) => at);
  expect(payloadTags(JSON.stringify({ numbers }), ['/numbers'])).toEqual(numbers.slice(0, 100).map(String));
});
