import fc from 'fast-check';
import { deliveryId, parseDeliveryId } from './delivery-id';
import { flawOf } from './record-shapes';
import { decodeRecord, encodeRecord, laterFormat, UnreadableRecord } from './records';

// Records like these stay in users' topics for as long as the history, so every release must read them.
const JOB =
  '"endpoint":7,"stream":3,"sequence":42,"run":1,"attempt":2,"client_errors":1,"run_started_at":1783156462000,' +
  '"traceparent":"00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"';
const FORMAT_1 = [
  `{"v":1,${JOB}}`,
  `{"v":1,"job":{${JOB}},"failed_at":1783156463000,"due_at":1783156523000,"leaves_at":1783156513000}`,
  `{"v":1,"kind":"given_up","job":{${JOB}},"at":1783156463000,"reason":"expired"}`,
];

it.each(FORMAT_1)('reads and writes format 1: %s', (text) => {
  const record = decodeRecord(Buffer.from(text));
  expect(record.job ?? record).toMatchObject({ endpoint: 7, sequence: 42, attempt: 2 });
  expect(encodeRecord(record)).toBe(text);
});

it("tells a later release's record, which must wait, from junk, which is skipped", () => {
  expect(() => decodeRecord(Buffer.from('{"v":2}'))).toThrow(/needs a later release/);
  const junk = fc.oneof(fc.constant(null), fc.uint8Array().map(Buffer.from), fc.json().map(Buffer.from));
  fc.assert(
    fc.property(junk, (bytes) => expect(() => decodeRecord(bytes)).toThrow(UnreadableRecord)),
    { seed: 6, numRuns: 1000 },
  );
});

it('makes a record wait only for a later format, however it is spelled', () => {
  const waits = (text) => laterFormat({ value: Buffer.from(text) }) !== undefined;
  expect(['{"v":2}', '{"v":10,"a":1}', '{ "a": 1, "v": 2 }'].filter(waits)).toHaveLength(3);
  expect([...FORMAT_1, '{"v":1}', '{"v":0}', '{"v":-1}', '{"v":2.5}', '{"v":"2"}', '{"v":2'].filter(waits)).toEqual([]);
});

it.each(['job', 'retry', 'fact'])('believes a %s only if each field is there and fits its column', (kind) => {
  const texts = { job: FORMAT_1[0], retry: FORMAT_1[1], fact: FORMAT_1[2] };
  for (const [other, text] of Object.entries(texts)) {
    expect(flawOf(kind, JSON.parse(text)) === undefined).toBe(other === kind);
  }
  for (const [, name] of [...texts[kind].matchAll(/"(\w+)":/g)].slice(1)) {
    for (const misfit of [undefined, null, -1, 1e300, [], {}, 'a\0']) {
      const record = JSON.parse(texts[kind], (key, value) => (key === name ? misfit : value));
      expect(flawOf(kind, record)).toContain(name);
    }
  }
});

it('gets a delivery back from its id, and nothing from other text', () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(2 ** 50), fc.string(), (endpoint, sequence, other) => {
      expect(parseDeliveryId(deliveryId({ endpoint, sequence }))).toEqual({ endpoint, sequence });
      expect(parseDeliveryId(`dlv_${other}`)).toBeUndefined();
    }),
    { seed: 7 },
  );
  expect(parseDeliveryId('dlv_zzzzzzzzzzzzzzzz')).toBeUndefined();
});
