import { Injectable } from '@nestjs/common';
import type { EndpointStatus, Job } from '#surehook/domain';
import { columns, Database } from '#surehook/postgres';
import { Batcher, retrying } from '#surehook/runtime';
import { type Target, Targets } from './targets';

export interface EndpointTerms {
  version: number;
  status: EndpointStatus | 'deleted';
  retry_after_until: Date | null;
}

export type Loaded =
  /** There is nothing left to do or to record: a repeat, a superseded run, a purged event or an erased tenant. */
  | { kind: 'obsolete' }
  /** CDC announces a commit a moment before other connections see it. */
  | { kind: 'invisible' }
  /** `body` is null if it is larger than what was asked for. */
  | {
      kind: 'found';
      id: string;
      test: boolean;
      bytes: number;
      body: string | null;
      target: Target;
      state: EndpointTerms;
    };

interface Row extends EndpointTerms {
  endpoint: number | null;
  id: string | null;
  test: boolean;
  bytes: number;
  body: string | null;
  obsolete: boolean;
}

const LOAD_JOBS = {
  name: 'load_jobs',
  text: `
    SELECT p.endpoint, p.version, CASE WHEN p.deleted_at IS NULL THEN p.status ELSE 'deleted' END AS status,
           (SELECT retry_after_until FROM surehook.holds h WHERE h.endpoint = j.endpoint),
           e.id, e.test, octet_length(e.body) AS bytes,
           CASE WHEN octet_length(e.body) <= j.max_bytes THEN e.body END AS body,
           (SELECT true FROM surehook.replay_items r
            WHERE r.endpoint = j.endpoint AND r.sequence = j.sequence AND r.run > j.run LIMIT 1)
           OR (SELECT (d.run, d.attempt) >= (j.run, j.attempt) OR d.run = j.run AND d.status <> 'pending'
               FROM surehook.deliveries d WHERE d.endpoint = j.endpoint AND d.sequence = j.sequence)
           OR e.id IS NULL AND (SELECT last_sequence >= j.sequence FROM surehook.streams s WHERE s.stream = j.stream)
           AS obsolete
    FROM unnest($1::int[], $2::int[], $3::bigint[], $4::int[], $5::int[], $6::int[])
      WITH ORDINALITY AS j (endpoint, stream, sequence, run, attempt, max_bytes, position)
    LEFT JOIN LATERAL (SELECT endpoint, version, status, deleted_at FROM surehook.endpoints
                       WHERE endpoint = j.endpoint LIMIT 1) p ON true
    LEFT JOIN LATERAL (SELECT id, test, body FROM surehook.events
                       WHERE stream = j.stream AND sequence = j.sequence LIMIT 1) e ON true
    ORDER BY j.position`,
};

const MAX_BATCH = 500;

/** Reads, just before an attempt, its body and the present state of its endpoint and delivery. */
@Injectable()
export class JobLoader {
  private readonly batcher = new Batcher(
    (jobs: { job: Job; maxBytes: number }[]) => retrying('load deliveries', () => this.loadBatch(jobs)),
    MAX_BATCH,
  );

  constructor(
    private readonly database: Database,
    private readonly targets: Targets,
  ) {}

  load(job: Job, maxBytes: number): Promise<Loaded> {
    return this.batcher.add({ job, maxBytes });
  }

  room(): Promise<void> {
    return this.batcher.room();
  }

  private async loadBatch(batch: { job: Job; maxBytes: number }[]): Promise<Loaded[]> {
    const jobs = batch.map(({ job }) => job);
    const values = [
      ...columns(jobs, 'endpoint', 'stream', 'sequence', 'run', 'attempt'),
      ...columns(batch, 'maxBytes'),
    ];
    const rows = await this.database.hot.query<Row>(LOAD_JOBS, values);
    const versions = new Map<number, number>();
    for (const { endpoint, version } of rows) if (endpoint !== null) versions.set(endpoint, version);
    const targets = await this.targets.atLeast(versions);
    return rows.map((row): Loaded => {
      const { id, test, bytes, body } = row;
      const target = targets.get(row.endpoint!);
      if (!target || row.obsolete) return { kind: 'obsolete' };
      return id === null ? { kind: 'invisible' } : { kind: 'found', id, test, bytes, body, target, state: row };
    });
  }
}
