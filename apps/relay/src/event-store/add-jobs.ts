import { encodeRecord, type Job } from '#surehook/domain';
import type { Parcel } from '../courier';
import type { TextRow } from '../tail/tail';

/** A job for each endpoint that a row of `events` is owed to. */
export function addEventJobs(parcel: Parcel, topic: string, row: TextRow): void {
  if (row.endpoints === '{}') return;
  const endpoints = row.endpoints!.slice(1, -1).split(',').map(Number);
  addJobs(parcel, topic, row, { endpoints, run: 1, startedAt: row.accepted_at! });
}

/** The job of a row of `replay_items`. */
export function addReplayJob(parcel: Parcel, topic: string, row: TextRow): void {
  addJobs(parcel, topic, row, { endpoints: [Number(row.endpoint)], run: Number(row.run), startedAt: row.created_at! });
}

function addJobs(
  parcel: Parcel,
  topic: string,
  row: TextRow,
  { endpoints, run, startedAt }: { endpoints: number[]; run: number; startedAt: string },
): void {
  const stream = Number(row.stream);
  const sequence = Number(row.sequence);
  const attributes = { 'surehook.stream': stream, 'surehook.sequence': sequence, 'surehook.run': run };
  const job: Job = {
    endpoint: 0,
    sequence,
    stream,
    run,
    attempt: 1,
    client_errors: 0,
    run_started_at: Date.parse(startedAt),
    traceparent: parcel.trace(topic, row.traceparent, attributes),
  };
  if (row.test === 't') job.test = true;
  if (row.cancel === 't') job.cancel = true;
  for (const endpoint of endpoints) {
    job.endpoint = endpoint;
    parcel.records.push({ topic, shard: endpoint, key: String(endpoint), value: encodeRecord(job) });
  }
}
