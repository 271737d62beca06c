import fc from 'fast-check';
import { cutPayload, renderEnvelope } from './envelope';
import { jsonItems, jsonMembers, jsonValue } from './json-text';

const options = { seed: 2, numRuns: 500 };
const tricky = fc.string({ unit: fc.constantFrom('"', '\\', ',', ':', '{', '}', '[', ']', ' ', 'é', ',"data":') });
const value = fc.oneof(fc.jsonValue(), tricky, fc.dictionary(tricky, fc.array(tricky)));
const text = fc.tuple(value, fc.nat(2)).map(([json, indent]) => JSON.stringify(json, null, indent));
const space = fc.constantFrom('', ' ', '\r\n\t');
const depthOf = (json) => (json && typeof json === 'object' ? 1 + Math.max(0, ...Object.values(json).map(depthOf)) : 0);

it('cuts each item out of an array as it was written, with its depth', () => {
  fc.assert(
    fc.property(fc.array(text), space, (items, gap) => {
      const found = jsonItems(`${gap}[${gap}${items.join(`${gap},${gap}`)}${gap}]${gap}`);
      expect(found).toEqual(items.map((item) => ({ text: item, depth: depthOf(JSON.parse(item)) })));
    }),
    options,
  );
});

it('finds the members that JSON.parse finds, the last of a name winning', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(tricky, text)), space, (members, gap) => {
      const object = `{${members.map(([key, json]) => `${gap}${JSON.stringify(key)}${gap}:${gap}${json}`).join(',')}}`;
      const found = [...jsonMembers(object)].map(([key, part]) => [key, part.text]);
      expect(new Map(found)).toEqual(new Map(members));
    }),
    options,
  );
});

it('reads a name that is written with escapes', () => {
  expect(jsonMembers('{"d\\u0061ta": 1.10}').get('data')).toEqual({ text: '1.10', depth: 0 });
  expect(jsonValue(' [[9007199254740993]]\n')).toEqual({ text: '[[9007199254740993]]', depth: 2 });
});

it('cuts the thin and raw forms from an envelope, whatever its head holds', () => {
  fc.assert(
    fc.property(tricky, tricky, text, (type, subject, data) => {
      const head = { id: 'evt_1', type, created: '2026-07-04T09:14:22.000Z', api_version: '1', sequence: 4, subject };
      const envelope = renderEnvelope(head, data);
      expect(cutPayload(envelope, 'raw')).toBe(data);
      expect(JSON.parse(cutPayload(envelope, 'thin'))).toEqual(head);
      expect(Object.keys(JSON.parse(envelope)).at(-1)).toBe('data');
    }),
    options,
  );
});
