import { encodeRecord, type Job } from '#surehook/domain';
import type { Parcel } from '../courier';
import type { TextRow } from '../tail/tail';

/** A row that stands for one job for each of its endpoints. */
export interface JobRow {
  row: TextRow;
  /** Their numbers, with commas between. */
  endpoints: string;
  run: number;
  startedAt: string;
}

export function jobRowOfEvent(row: TextRow): JobRow {
  return { row, endpoints: row.endpoints!.slice(1, -1), run: 1, startedAt: row.accepted_at! };
}

export function jobRowOfReplay(row: TextRow): JobRow {
  return { row, endpoints: row.endpoint!, run: Number(row.run), startedAt: row.created_at! };
}

export function addJobs(parcel: Parcel, topic: string, { row, endpoints, run, startedAt }: JobRow): void {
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
  for (const key of endpoints.split(',')) {
    job.endpoint = Number(key);
    parcel.records.push({ topic, shard: job.endpoint, key, value: encodeRecord(job) });
  }
}
