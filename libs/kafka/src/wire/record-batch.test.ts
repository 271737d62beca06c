import fc from 'fast-check';
import Decoder from 'kafkajs/src/protocol/decoder';
import decodeWithKafkajs from 'kafkajs/src/protocol/recordBatch/v0/decoder';
import { Reader, Writer } from './bytes';
import { readBatches } from './read-batches';
import { BATCH_HEADER_BYTES, recordSize, writeBatch } from './write-batch';

const NOW = 1_783_156_462_000;
const field = fc.oneof(fc.string({ unit: 'binary' }), fc.uint8Array({ maxLength: 300, size: 'max' }).map(Buffer.from));
const records = fc.array(
  fc.record(
    { key: field, value: field, headers: fc.dictionary(fc.stringMatching(/^x[a-zé]*$/), field) },
    { requiredKeys: ['value'] },
  ),
  { minLength: 1, maxLength: 80, size: 'max' },
);

function batchOf(records, baseOffset = 0) {
  const writer = new Writer(records.reduce((size, record) => size + recordSize(record), BATCH_HEADER_BYTES));
  writeBatch(writer, records, NOW);
  writer.buffer.writeBigInt64BE(BigInt(baseOffset));
  return writer.written;
}

const hex = (field) => (field == null ? null : Buffer.from(field).toString('hex'));
const content = ({ key, value, headers = {} }) => [
  hex(key),
  hex(value),
  Object.entries(headers).map(([name, value]) => [name, hex(value)]),
];

it('writes batches that read back the same, here and in kafkajs', async () => {
  await fc.assert(
    fc.asyncProperty(records, async (written) => {
      const batch = batchOf(written);
      expect((await readBatches(batch, 0, [])).records.map(content)).toEqual(written.map(content));
      expect((await decodeWithKafkajs(new Decoder(batch))).records.map(content)).toEqual(written.map(content));
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('carries offsets beyond 32 bits', () => {
  fc.assert(
    fc.property(fc.maxSafeInteger(), (value) => new Reader(new Writer(8).int64(value).written).int64() === value),
    { seed: 1 },
  );
});

it('starts within a batch, and leaves one that is cut off for the next fetch', async () => {
  const abc = ['a', 'b', 'c'].map((value) => ({ value }));
  const fetched = Buffer.concat([batchOf(abc, 2 ** 40), batchOf(abc, 2 ** 40 + 3)]).subarray(0, -1);
  const { records, next } = await readBatches(fetched, 2 ** 40 + 1, []);
  expect(records.map(({ value, timestamp }) => [String(value), timestamp])).toEqual([
    ['b', NOW],
    ['c', NOW],
  ]);
  expect(next).toBe(2 ** 40 + 3);
});

it('leaves out a header with no value', async () => {
  const { records } = await readBatches(batchOf([{ value: '', headers: { a: null, b: undefined, c: '' } }]), 0, []);
  expect(Object.keys(records[0].headers)).toEqual(['c']);
});
