import { Injectable } from '@nestjs/common';
import type { HoldReason, Job } from '#surehook/domain';
import { type EndpointTerms, genuineJobs } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Batcher, retrying } from '#surehook/runtime';
import {
  ASKED_WAITS,
  HOLD,
  HOLDS,
  PAGES,
  PARK,
  PARKED_JOBS,
  READ_BATCH,
  READ_EXPIRED,
  READ_PAGES,
  READ_TEST_PAGES,
  REMOVE,
  REMOVED_JOBS,
  RETRY_AFTER,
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
  /** When its oldest run began. Null if all its jobs wait for their turn. */
  oldest: Date | null;
  has_tests: boolean;
}

/** A `Retry-After`, with what tells whether the owner has lifted it since. */
export interface AskedWait {
  endpoint: number;
  endpoint_id: string;
  url: string;
  /** When the request began. */
  asked_at: number;
  until: number;
}

type PageWanted = { endpoint: number; size: number } & Position;

type Step =
  | ({ kind: 'park'; waiting_on: HoldReason } & Job)
  | ({ kind: 'remove' } & Job)
  | { kind: 'hold'; endpoint: number; waiting_on: HoldReason }
  | ({ kind: 'retry after' } & AskedWait)
  | ({ kind: 'read' } & PageWanted)
  | ({ kind: 'read tests' } & PageWanted)
  | { kind: 'read batch'; endpoint: number; batch: string }
  | { kind: 'read expired'; endpoint: number; time: number; limit: number };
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
    await this.steps.add(Object.assign({}, job, { kind: 'park', waiting_on: waitingOn } as const));
  }

  async remove(job: Job): Promise<void> {
    await this.steps.add(Object.assign({}, job, { kind: 'remove' } as const));
  }

  /** Records why an endpoint waits. */
  async hold(endpoint: number, waitingOn: HoldReason): Promise<void> {
    await this.steps.add({ kind: 'hold', endpoint, waiting_on: waitingOn });
  }

  /** Stores a wait, which must outlive this process. */
  async retryAfter(wait: AskedWait): Promise<void> {
    await this.steps.add({ ...wait, kind: 'retry after' });
  }

  /** Leaves out test events. */
  async read(endpoint: number, position: Position, size: number): Promise<BacklogPage> {
    return (await this.steps.add({ kind: 'read', endpoint, size, ...position }))!;
  }

  async readTests(endpoint: number, position: Position, size: number): Promise<BacklogPage> {
    return (await this.steps.add({ kind: 'read tests', endpoint, size, ...position }))!;
  }

  /** The parked retries of one batch. */
  async readBatch(endpoint: number, batch: string): Promise<Job[]> {
    return (await this.steps.add({ kind: 'read batch', endpoint, batch }))!.jobs;
  }

  /** The backlogs of some partitions, out of `count`. It also forgets the holds that have lapsed. */
  sweep(count: number, partitions: number[]): Promise<Hold[]> {
    return this.database.query<Hold>(SWEEP, [count, partitions]);
  }

  /** An endpoint's oldest jobs, of the runs that began by `time`. */
  async startedBy(endpoint: number, time: number, limit: number): Promise<Job[]> {
    return (await this.steps.add({ kind: 'read expired', endpoint, time, limit }))!.jobs;
  }

  /** A whole batch of steps waits. Parking that can be put off should be, or every lane's reads would queue behind it. */
  get isBusy(): boolean {
    return this.steps.isFull;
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
    const waits = only('retry after' as const);
    if (waits.length > 0) await hot.query(RETRY_AFTER, ASKED_WAITS.values(waits));

    const pages: Partial<Record<Step['kind'], BacklogPage[]>> = {
      read: await this.readPages(READ_PAGES, only('read' as const)),
      'read tests': await this.readPages(READ_TEST_PAGES, only('read tests' as const)),
      'read batch': await Promise.all(only('read batch' as const).map((step) => this.readMembers(step))),
      'read expired': await Promise.all(only('read expired' as const).map((step) => this.readExpired(step))),
    };
    return steps.map(({ kind }) => pages[kind]?.shift());
  }

  private async readMembers({ endpoint, batch }: StepOf<'read batch'>): Promise<BacklogPage> {
    return { jobs: await this.database.query<Job>(READ_BATCH, [endpoint, batch]) };
  }

  private async readExpired({ endpoint, time, limit }: StepOf<'read expired'>): Promise<BacklogPage> {
    return { jobs: await this.database.query<Job>(READ_EXPIRED, [endpoint, new Date(time), limit]) };
  }

  private async readPages(statement: typeof READ_PAGES, reads: PageWanted[]): Promise<BacklogPage[]> {
    if (reads.length === 0) return [];
    const values = PAGES.values(reads);
    const pages = reads.map((): BacklogPage => ({ jobs: [] }));
    for (const { page: number, newest, ...job } of await this.database.hot.query<
      Job & { page: number; newest: number }
    >(statement, values)) {
      const page = pages[number - 1]!;
      const { sequence, run, attempt } = job;
      if (page.jobs.push(job) === reads[number - 1]!.size) page.next = { newest, sequence, run, attempt };
    }
    return pages;
  }
}
