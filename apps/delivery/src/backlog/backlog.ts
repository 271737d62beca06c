import { Injectable } from '@nestjs/common';
import type { HoldReason, Job } from '#surehook/domain';
import { type EndpointTerms, genuineJobs } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Batcher, retrying } from '#surehook/runtime';
import {
  HOLD,
  HOLDS,
  PAGES,
  PARK,
  PARKED_JOBS,
  READ_EXPIRED,
  READ_PAGES,
  REMOVE,
  REMOVED_JOBS,
  SWEEP,
} from './statements';

/** How far a lap over an endpoint's backlog has come. */
export interface Position extends Pick<Job, 'sequence' | 'run' | 'attempt'> {
  /** The age limit of this lap; null starts a new one. */
  newest: number | null;
}

export interface BacklogPage {
  jobs: Job[];
  /** Absent at the end of the lap. */
  next?: Position;
}

/** An endpoint that has a backlog. */
export interface Hold extends EndpointTerms {
  endpoint: number;
  backlog: number;
  waiting_on: HoldReason;
  /** When its oldest run began. */
  oldest: Date | null;
}

type Step =
  | ({ kind: 'park'; waiting_on: HoldReason } & Job)
  | ({ kind: 'remove' } & Job)
  | { kind: 'hold'; endpoint: number; waiting_on: HoldReason; until?: number }
  | ({ kind: 'read'; endpoint: number; size: number } & Position);
type StepOf<Kind> = Extract<Step, { kind: Kind }>;

const MAX_BATCH = 2000;

/**
 * The deliveries that wait in Postgres. All steps go through one queue, so a row's removal follows its insertion,
 * and a read sees every step that was asked for before it.
 */
@Injectable()
export class Backlog {
  private readonly steps = new Batcher(
    (steps: Step[]) => retrying('update the backlog', () => this.run(steps)),
    MAX_BATCH,
  );

  constructor(private readonly database: Database) {}

  /** A stale job is dropped instead: its row would take the place of the genuine job with the same numbers. */
  async park(job: Job, waitingOn: HoldReason): Promise<void> {
    await this.steps.add({ ...job, kind: 'park', waiting_on: waitingOn });
  }

  async remove(job: Job): Promise<void> {
    await this.steps.add({ ...job, kind: 'remove' });
  }

  /** Records why an endpoint waits. `until` is its `Retry-After`, which must outlive this process. */
  async hold(endpoint: number, waitingOn: HoldReason, until?: number): Promise<void> {
    await this.steps.add({ kind: 'hold', endpoint, waiting_on: waitingOn, until });
  }

  async read(endpoint: number, position: Position, size: number): Promise<BacklogPage> {
    return (await this.steps.add({ kind: 'read', endpoint, size, ...position }))!;
  }

  /** The backlogs of some partitions, out of `count`. It also forgets the holds that have lapsed. */
  sweep(count: number, partitions: number[]): Promise<Hold[]> {
    return this.database.query<Hold>(SWEEP, [count, partitions]);
  }

  /** An endpoint's oldest jobs, of the runs that began by `time`. */
  startedBy(endpoint: number, time: number, limit: number): Promise<Job[]> {
    return this.database.query<Job>(READ_EXPIRED, [endpoint, new Date(time), limit]);
  }

  room(): Promise<void> {
    return this.steps.room();
  }

  idle(): Promise<void> {
    return this.steps.idle();
  }

  private async run(steps: Step[]): Promise<(BacklogPage | undefined)[]> {
    const only = <Kind>(kind: Kind): StepOf<Kind>[] => steps.filter((step): step is StepOf<Kind> => step.kind === kind);
    const [parks, removals, holds] = [only('park' as const), only('remove' as const), only('hold' as const)];
    const { hot } = this.database;
    if (parks.length > 0)
      await hot.session(async (sql) => sql.query(PARK, PARKED_JOBS.values(await genuineJobs(sql, parks))));
    if (removals.length > 0) await hot.query(REMOVE, REMOVED_JOBS.values(removals));
    if (holds.length > 0) await hot.query(HOLD, HOLDS.values(holds));
    const pages = await this.readPages(only('read' as const));
    return steps.map((step) => (step.kind === 'read' ? pages.shift() : undefined));
  }

  private async readPages(reads: StepOf<'read'>[]): Promise<BacklogPage[]> {
    if (reads.length === 0) return [];
    const values = PAGES.values(reads);
    const pages = reads.map((): BacklogPage => ({ jobs: [] }));
    for (const { page: number, newest, ...job } of await this.database.hot.query<
      Job & { page: number; newest: number }
    >(READ_PAGES, values)) {
      const page = pages[number - 1]!;
      const { sequence, run, attempt } = job;
      if (page.jobs.push(job) === reads[number - 1]!.size) page.next = { newest, sequence, run, attempt };
    }
    return pages;
  }
}
