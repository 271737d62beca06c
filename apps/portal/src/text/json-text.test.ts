import fc from 'fast-check';
import { indentJson, memberText } from './json-text';

const seeded = { seed: 7, numRuns: 300 };

describe('indentJson', () => {
  it('keeps big integers, trailing zeros and the order of keys', () => {
    expect(indentJson('{"id":9007199254740993,"p":1.10,"10":[],"2":"a, b: {c}"}')).toBe(
      '{\n  "id": 9007199254740993,\n  "p": 1.10,\n  "10": [],\n  "2": "a, b: {c}"\n}',
    );
  });

  it('lays any value out as JSON.stringify does', () => {
    const property = fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
      expect(indentJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
    });
    fc.assert(property, seeded);
  });

  it.each(['', 'Bad Gateway', '{"cut":"of', '<h1>a, b</h1>'])('leaves %j as it is', (text) => {
    expect(indentJson(text)).toBe(text);
  });
});

describe('memberText', () => {
  it('finds a member of the outer object, whatever the others hold', () => {
    const property = fc.property(fc.json(), fc.json(), (other, wanted) => {
      const object = `{"a":{"data":${other}},"b":"data","data":${wanted},"c":${other}}`;
      expect(memberText(object, 'data')).toBe(wanted);
    });
    fc.assert(property, seeded);
  });

  it('takes a string of a megabyte', () => {
    const data = JSON.stringify('a"'.repeat(350_000));
    expect(memberText(`{"data":${data}}`, 'data')).toBe(data);
  });
});
