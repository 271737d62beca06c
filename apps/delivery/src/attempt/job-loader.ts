import { Injectable } from '@nestjs/common';
import type { Job } from '#surehook/domain';
import {
  awaitCommits,
  type EndpointTerms,
  type JobRow,
  loadJobs,
  staleRecords,
  type WantedJob,
} from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Batcher, retrying } from '#surehook/runtime';
import { type Target, Targets } from './targets';

export type Loaded =
  /** There is nothing left to do or to record: a repeat, a superseded run, a stale job, an erased tenant or a pull endpoint. */
  | { kind: 'obsolete' }
  | ({ kind: 'found'; target: Target; state: EndpointTerms } & Pick<JobRow, 'id' | 'test' | 'bytes' | 'body'>);

/** `unproven`: the job is stale, or its commit cannot be seen yet. `changed`: its endpoint was, between two reads. */
type Look = Loaded | { kind: 'unproven' } | { kind: 'changed' };

const MAX_BATCH = 500;

/** Reads, just before an attempt, its body and the present state of its endpoint and delivery. */
@Injectable()
export class JobLoader {
  private readonly looks = new Batcher(
    (wanted: WantedJob[]) => retrying('load deliveries', () => this.look(wanted)),
    MAX_BATCH,
  );
  private readonly commits = new Batcher<void>(() => retrying('wait for commits', () => awaitCommits(this.database)));

  constructor(
    private readonly database: Database,
    private readonly targets: Targets,
  ) {}

  async load(job: Job, maxBytes: number): Promise<Loaded> {
    for (let waited = false; ;) {
      const look = await this.looks.add({ job, maxBytes });
      if (look.kind === 'changed') continue;
      if (look.kind !== 'unproven') return look;
      if (waited) break;
      await this.commits.add();
      waited = true;
    }
    staleRecords.inc({ kind: 'job' });
    return { kind: 'obsolete' };
  }

  room(): Promise<void> {
    return this.looks.room();
  }

  private async look(wanted: WantedJob[]): Promise<Look[]> {
    const rows = await loadJobs(this.database.hot, wanted);
    const revisions = new Map<number, string>();
    rows.forEach(({ genuine, revision }, at) => genuine && revisions.set(wanted[at]!.job.endpoint, revision));
    const targets = await this.targets.at(revisions);
    return rows.map((row, at): Look => {
      if (!row.genuine) return { kind: 'unproven' };
      const target = targets.get(wanted[at]!.job.endpoint);
      if (!target || row.obsolete || target.destination === 'pull') return { kind: 'obsolete' };
      if (target.revision !== row.revision) return { kind: 'changed' };
      const { id, test, bytes, body } = row;
      return { kind: 'found', id, test, bytes, body, target, state: row };
    });
  }
}
