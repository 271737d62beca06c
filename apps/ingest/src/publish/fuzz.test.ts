import fc from 'fast-check';
import {
  cutPayload,
  EventId,
  jsonItems,
  jsonMembers,
  jsonValue,
  readJson,
  Refusal,
  renderEnvelope,
} from '#surehook/domain';
import { readCloudEvents } from '../cloudevents/http-binding';
import { readBatch, readEvent } from './event-schema';

const options = { seed: 21, numRuns: 500 };
const DATA = String.raw`{"a":[1.10,{"b":"x\"y\\","":[]}],"d\u0061ta":"é,😀:]","a":{},"n":-0e0}`;
const EVENT = `{"tenant_id":"a","type":"t","id":"e","created":"2026-07-04T09:14:22Z","subject_version":1,"data":${DATA}}`;
const ATTRIBUTES = {
  specversion: '1.0',
  id: '1',
  source: '/s',
  type: 't',
  tenantid: 'a',
  time: '2026-07-04T09:14:22Z',
};

const PIECES = [
  ...'"\\,:{}[] \n\t0-%\0\u001e\u2028\uFEFF\u00a0',
  '\\"',
  '\\\\',
  '\\u0000',
  '\\ud800',
  ',"data":',
  '"__proto__":1,',
];
const piece = fc.oneof(
  fc.constantFrom('', ...PIECES).map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 2 }),
);

/** The text with a few stretches replaced by bytes that parsers trip on. */
const mutated = (text) =>
  fc
    .array(fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(2), piece), { maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (bytes, [at, cut, put]) => Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]),
        Buffer.from(text),
      ),
    );

/** What `read` gives, or nothing after a refusal. Any other error would be a 500. */
function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** An input that Postgres would refuse fails the commit that it shares with other tenants' events. */
function expectStorable({ data, id, originalId, tenantId, type, subject, apiVersion, created }) {
  expect([originalId, tenantId, type, subject, apiVersion, data].join()).not.toContain('\0');
  expect(data).not.toContain('\u001e');
  if (id !== undefined) EventId.parse(id);
  const body = Buffer.from(renderEnvelope({ id, type, subject, created: created?.toISOString() }, data)).toString();
  expect(cutPayload(body, 'raw')).toBe(data);
  expect(JSON.parse(body).data).toEqual(JSON.parse(data));
}

/** Runs the property, and makes sure that it did not pass by everything being refused. */
function fuzz(arbitrary, read, check) {
  let taken = 0;
  const holds = (input) => {
    const result = unlessRefused(() => read(input));
    if (result === undefined) return;
    taken++;
    check(result, input);
  };
  fc.assert(fc.property(arbitrary, holds), options);
  expect(taken).toBeGreaterThan(options.numRuns / 20);
}

function rebuild(text) {
  if (text.startsWith('[')) return jsonItems(text).map((item) => rebuild(item.text));
  if (!text.startsWith('{')) return JSON.parse(text);
  return Object.fromEntries([...jsonMembers(text)].map(([name, part]) => [name, rebuild(part.text)]));
}

it('cuts any text that JSON.parse takes into the same values', () => {
  fuzz(mutated(DATA), readJson, ({ text, value }) => expect(rebuild(jsonValue(text).text)).toEqual(value));
});

it.each([
  ['an event', EVENT, (json) => [readEvent(json)], (value) => [value]],
  ['a batch', `{"events":[${EVENT},${EVENT}]}`, readBatch, (value) => value.events],
])('reads %s with its own data, or refuses it', (_, text, read, eventsOf) => {
  fuzz(
    mutated(text),
    (bytes) => read(readJson(bytes)),
    (inputs, bytes) => {
      inputs.forEach(expectStorable);
      expect(inputs.map(({ data }) => JSON.parse(data))).toEqual(
        eventsOf(readJson(bytes).value).map(({ data }) => data),
      );
    },
  );
});

describe('CloudEvents', () => {
  const read = ([headers, body]) => [readCloudEvents(headers, body, {}) ?? []].flat();
  const allStorable = (inputs) => inputs.forEach(expectStorable);
  const mode = (suffix) => fc.constant({ 'content-type': `application/cloudevents${suffix}+json` });
  const structured = `${JSON.stringify(ATTRIBUTES).slice(0, -1)},"data":${DATA}}`;
  const name = fc.constantFrom(...Object.keys(ATTRIBUTES), 'subject', 'apiversion', 'subjectversion', 'traceparent');
  const contentType = fc.constantFrom('application/json', 'text/plain', 'application/xml', 'image/png', '');
  const odd = fc.string({ unit: fc.constantFrom(...PIECES, '\ud800', '%00', '%ff', '%C3%A9', '9'.repeat(20), 'a') });
  const binaryHeaders = Object.fromEntries(Object.entries(ATTRIBUTES).map(([key, value]) => [`ce-${key}`, value]));

  it.each([
    ['structured bytes', fc.tuple(mode(''), mutated(structured))],
    ['a batch', fc.tuple(mode('-batch'), mutated(`[${structured},${structured}]`))],
    [
      'any attribute',
      fc.tuple(
        mode(''),
        fc
          .tuple(name, fc.oneof(odd, fc.jsonValue()), contentType, mutated(DATA))
          .map(([key, value, datacontenttype, data]) =>
            Buffer.from(
              JSON.stringify({ ...ATTRIBUTES, datacontenttype, data_base64: data.toString('base64'), [key]: value }),
            ),
          ),
      ),
    ],
    [
      'any header',
      fc.tuple(
        fc.tuple(name, odd, contentType).map(([key, value, type]) => ({
          ...binaryHeaders,
          'content-type': type,
          [`ce-${key}`]: Buffer.from(value).toString('latin1'),
        })),
        mutated(DATA),
      ),
    ],
  ])('reads %s into events that can be stored, or refuses', (_, request) => fuzz(request, read, allStorable));

  it.each(['data_base64', 'time', 'subjectversion', 'type'])('refuses 15 MB of %s', (attribute) => {
    const body = Buffer.from(JSON.stringify({ ...ATTRIBUTES, [attribute]: '1111'.repeat(3_750_000) }));
    expect(() => read([{ 'content-type': 'application/cloudevents+json' }, body])).toThrow(Refusal);
  });
});
