/* eslint-disable @typescript-eslint/no-require-imports -- it measures parts of kafkajs that its index lacks */
import { encodeRecord, type Job } from '#surehook/domain';
import { produceRequest, readBatches } from '#surehook/kafka';

const { requests } = require('kafkajs/src/protocol/requests');
const Decoder = require('kafkajs/src/protocol/decoder');
const decodeBatch = require('kafkajs/src/protocol/recordBatch/v0/decoder');

const RECORDS_A_BATCH = 20;
const BATCHES_A_ROUND = 300;
const ROUNDS = 7;
/** Where the batch begins in a request for one partition of a topic with a one-letter name. */
const BATCH_AT = 27;

const job: Job = {
  endpoint: 57,
  sequence: 48_213,
  stream: 57,
  run: 1,
  attempt: 1,
  client_errors: 0,
  run_started_at: Date.UTC(2026, 0),
  traceparent: '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01',
};
const at = job.run_started_at;
const report = { started_at: at, duration_ms: 3, url: 'http://127.0.0.1/hook', status_code: 204 };
const fact = encodeRecord({
  kind: 'attempt_succeeded',
  job,
  at,
  report: { ...report, error: null, response_body: '' },
});

/** Microseconds of CPU for each delivery. */
export type CodecCosts = Record<'write' | 'read', Record<'ours' | 'kafkajs', number>>;

/** A delivery is one job, written and read once, and one fact, written once and read by three services. */
export async function codecCosts(): Promise<CodecCosts> {
  const costs = { write: { ours: 0, kafkajs: 0 }, read: { ours: 0, kafkajs: 0 } };
  for (const [value, readers] of [[encodeRecord(job), 1] as const, [fact, 3] as const]) {
    const records = Array.from({ length: RECORDS_A_BATCH }, () => ({ key: '57', value }));
    const topicData = [{ topic: 't', partitions: [{ partition: 0, messages: records }] }];
    const offered = { 0: { minVersion: 7, maxVersion: 7 } };
    const write = (): unknown => produceRequest([{ topic: 't', partition: 0, records }])(offered).request.encode();
    const batch = (write() as { buffer: Buffer }).buffer.subarray(BATCH_AT);

    costs.write.ours += await cpuForEachRecord(write);
    costs.write.kafkajs += await cpuForEachRecord(() =>
      requests.Produce.protocol({ version: 7 })({ acks: -1, timeout: 1, topicData }).request.encode(),
    );
    costs.read.ours += readers * (await cpuForEachRecord(() => readBatches(batch, 0, []).next()));
    costs.read.kafkajs += readers * (await cpuForEachRecord(() => decodeBatch(new Decoder(batch))));
  }
  return costs;
}

/** By the process's CPU time, which other load on the machine hardly moves. The median leaves out the warm-up. */
async function cpuForEachRecord(handleBatch: () => unknown): Promise<number> {
  const rounds: number[] = [];
  while (rounds.length < ROUNDS) {
    const before = process.cpuUsage();
    for (let done = 0; done < BATCHES_A_ROUND; done++) await handleBatch();
    const { user, system } = process.cpuUsage(before);
    rounds.push((user + system) / BATCHES_A_ROUND / RECORDS_A_BATCH);
  }
  return rounds.sort((a, b) => a - b)[ROUNDS >> 1]!;
}
