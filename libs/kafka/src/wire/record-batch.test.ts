import fc from 'fast-check';
import Decoder from 'kafkajs/src/protocol/decoder';
import decodeWithKafkajs from 'kafkajs/src/protocol/recordBatch/v0/decoder';
import { batchOf, CODECS, compressed, NOW, read, withBody } from '../../test/batches';
import { kafkajsExchange } from '../cluster/kafkajs';
import { Reader, Writer } from './bytes';
import { produceRequest } from './produce-request';
import { MAX_EXPANDED_RECORD_BYTES, OVERSIZE_HEADER } from './read-record';

const field = fc.oneof(fc.string({ unit: 'binary' }), fc.uint8Array({ maxLength: 300, size: 'max' }).map(Buffer.from));
const records = fc.array(
  fc.record(
    { key: field, value: field, headers: fc.dictionary(fc.stringMatching(/^x[a-zé]*$/), field) },
    { requiredKeys: ['value'] },
  ),
  { minLength: 1, maxLength: 80, size: 'max' },
);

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
      expect((await read(batch)).records.map(content)).toEqual(written.map(content));
      expect((await decodeWithKafkajs(new Decoder(batch))).records.map(content)).toEqual(written.map(content));
    }),
    { seed: 1, numRuns: 40 },
  );
});

it('writes the produce request that kafkajs writes, byte for byte', async () => {
  const clock = jest.spyOn(Date, 'now').mockReturnValue(NOW);
  const property = fc.asyncProperty(records, async (written) => {
    const offered = { 0: { minVersion: 0, maxVersion: 7 } };
    const ours = produceRequest([{ topic: 't', partition: 3, records: written }])(offered).request.encode().buffer;
    const topicData = [{ topic: 't', partitions: [{ partition: 3, firstSequence: -1, messages: written }] }];
    const fields = { acks: -1, timeout: 15_000, producerEpoch: -1, topicData };
    const theirs = (await kafkajsExchange('Produce', 7, fields).request.encode()).buffer;
    theirs.writeInt32BE(-1, 39); // the leader's epoch, which the broker fills in
    expect(hex(ours)).toBe(hex(theirs));
  });
  await fc.assert(property, { seed: 1, numRuns: 20 }).finally(() => clock.mockRestore());
});

it('gives what lies before a batch with a wrong checksum, and names its offset', async () => {
  const fetched = Buffer.concat([batchOf([{ value: 'a' }], 7), batchOf([{ value: 'b' }], 8)]);
  fetched[fetched.length - 2] ^= 1;
  const error = 'the batch at offset 8 cannot be read: its checksum is wrong';
  expect(await read(fetched, 7)).toMatchObject({ portions: [1], next: 8, error });
});

it.each(CODECS)('expands a %s batch in portions, and cuts a record that is past the limit', async (codec) => {
  const values = [...'abcde'].map((letter) => Buffer.alloc(2 ** 20, letter));
  const oversize = { value: Buffer.alloc(MAX_EXPANDED_RECORD_BYTES) };
  const batch = batchOf([...values.map((value) => ({ value })), oversize, { value: 'last' }]);
  const { portions, records, next } = await read(await compressed(codec, batch));
  expect([portions, next]).toEqual([[4, 2, 1], 7]);
  expect(values.every((value, index) => value.equals(records[index].value))).toBe(true);
  expect(Number(records[5].headers[OVERSIZE_HEADER])).toBeGreaterThan(MAX_EXPANDED_RECORD_BYTES);
  expect(records[5].value.length).toBeLessThan(4096);
  expect(String(records[6].value)).toBe('last');
});

it.each([
  ['snappy', '8080808001'],
  ['zstd', '28b52ffd0090010000'],
])('refuses %s data that needs more memory than the limit', async (codec, data) => {
  const { error } = await read(withBody(batchOf([{ value: 'a' }]), codec, Buffer.from(data, 'hex')));
  expect(error).toMatch(`its ${codec} data needs 256 MiB at once; the limit is 128`);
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
  const { records, next } = await read(fetched, 2 ** 40 + 1);
  expect(records.map(({ value, timestamp }) => [String(value), timestamp])).toEqual([
    ['b', NOW],
    ['c', NOW],
  ]);
  expect(next).toBe(2 ** 40 + 3);
});

it('leaves out a header with no value', async () => {
  const { records } = await read(batchOf([{ value: '', headers: { a: null, b: undefined, c: '' } }]));
  expect(Object.keys(records[0].headers)).toEqual(['c']);
});
