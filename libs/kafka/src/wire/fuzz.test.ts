import fc from 'fast-check';
import { batchOf, CODECS, compressed, read, sealed } from '../../test/batches';
import { kafkajsExchange } from '../cluster/kafkajs';
import { Writer } from './bytes';
import { readFetchAnswer } from './fetch-request';

const values = ['a', 'b'.repeat(200), 'c'];
const batch = batchOf(values.map((value) => ({ key: 'k', value, headers: { h: 'x' } })));

// The extremes are what turn a length or a count into a huge or a negative one.
const byte = fc.oneof(fc.constantFrom(0, 0x7f, 0x80, 0xff), fc.nat(255));
const damages = fc.array(fc.tuple(fc.nat(), fc.array(byte, { minLength: 1, maxLength: 5 })), { maxLength: 3 });

function damaged(bytes, damage, from = 0) {
  const copy = Buffer.from(bytes);
  for (const [at, run] of damage) Buffer.from(run).copy(copy, from + (at % (copy.length - from)));
  return copy;
}

it('hands out no record of a batch that was damaged on its way', async () => {
  await fc.assert(
    fc.asyncProperty(damages, async (damage) => {
      const bytes = damaged(batch, damage, 16);
      fc.pre(!bytes.equals(batch));
      expect(await read(bytes)).toMatchObject({
        records: [],
        next: 0,
        error: expect.stringMatching(/checksum|format/),
      });
    }),
    { seed: 1, numRuns: 300 },
  );
});

it.each(['none', ...CODECS])('reads or refuses any %s batch with a true checksum, in order', async (codec) => {
  const whole = codec === 'none' ? batch : await compressed(codec, batch);
  await fc.assert(
    fc.asyncProperty(damages, fc.nat(8), async (damage, cut) => {
      const bytes = sealed(damaged(whole, damage, 21).subarray(0, whole.length - Math.max(0, cut - 5)));
      const { records, next, error } = await read(bytes);
      if (error) expect(error).toMatch(`the batch at offset ${next} cannot be read: `);
      const offsets = [-1, ...records.map(({ offset }) => offset), next];
      expect(offsets).toEqual([...new Set(offsets)].sort((a, b) => a - b));
    }),
    { seed: 2, numRuns: 300 },
  );
});

it('gives the whole batches of a fetch that is cut off anywhere', async () => {
  const fetched = Buffer.concat([batch, batchOf([{ value: 'd' }], 3)]);
  for (let length = batch.length; length < fetched.length; length++) {
    expect(await read(fetched.subarray(0, length))).toMatchObject({ portions: [3], next: 3, error: undefined });
  }
});

const offset = fc.maxSafeNat();
const partitions = fc.array(
  fc.record({
    number: fc.nat(),
    errorCode: fc.nat(100),
    end: offset,
    aborted: fc.array(fc.record({ producerId: offset, firstOffset: offset }), { maxLength: 2 }),
    batches: fc.constantFrom(Buffer.alloc(0), batch),
  }),
  { maxLength: 3 },
);
const versions = fc.integer({ min: 4, max: 10 });

function answerOf(version, partitions) {
  const writer = new Writer(4096).int32(250);
  if (version >= 7) writer.int16(0).int32(0);
  writer.int32(1).string('t').int32(partitions.length);
  for (const { number, errorCode, end, aborted, batches } of partitions) {
    writer.int32(number).int16(errorCode).int64(end).int64(end);
    if (version >= 5) writer.int64(0);
    writer.int32(aborted.length);
    for (const { producerId, firstOffset } of aborted) writer.int64(producerId).int64(firstOffset);
    writer.int32(batches.length).bytes(batches);
  }
  return writer.written;
}

it('reads a fetch answer of each version as kafkajs does', async () => {
  await fc.assert(
    fc.asyncProperty(versions, partitions, async (version, written) => {
      const payload = answerOf(version, written);
      const theirs = await kafkajsExchange('Fetch', version, {}).decode(payload);
      const ours = readFetchAnswer(payload, version);
      expect(ours.clientSideThrottleTime).toBe(theirs.clientSideThrottleTime ?? 0);
      expect(ours.partitions).toEqual(
        theirs.responses[0].partitions.map((each) => ({
          topic: 't',
          number: each.partition,
          errorCode: each.errorCode,
          end: Number(each.lastStableOffset),
          aborted: each.abortedTransactions.map((a) => ({ producerId: +a.producerId, firstOffset: +a.firstOffset })),
          batches: each.messages.length > 0 ? batch : Buffer.alloc(0),
        })),
      );
    }),
    { seed: 3, numRuns: 60 },
  );
});

it('refuses a fetch answer that is cut off, and makes no more of a damaged one than its bytes hold', () => {
  fc.assert(
    fc.property(versions, partitions, damages, fc.nat(), (version, written, damage, cut) => {
      const payload = answerOf(version, written);
      expect(() => readFetchAnswer(payload.subarray(0, cut % payload.length), version)).toThrow();
      let answer;
      try {
        answer = readFetchAnswer(damaged(payload, damage), version);
      } catch {
        return;
      }
      const claimed = answer.partitions.reduce((sum, each) => sum + 30 + each.batches.length, 0);
      expect(claimed).toBeLessThanOrEqual(payload.length);
    }),
    { seed: 4, numRuns: 500 },
  );
});
