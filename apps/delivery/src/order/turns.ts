import { Injectable } from '@nestjs/common';
import type { Fact, Job, Ordering } from '#surehook/domain';
import { Database, type Sql } from '#surehook/postgres';
import { Batcher, retrying } from '#surehook/runtime';
import {
  ASK,
  ASKING,
  DELIVERIES,
  ENDED_RUNS,
  FINISH,
  FREE_NEXT,
  FREE_OLDEST,
  LIST,
  LIST_REPLAYS,
  LOCK,
  type Standing,
  type Turn,
  TURNS,
  WRITE_OFF,
} from './statements';

export type Answer =
  /** It may be attempted. */
  | { standing: 'first' }
  /** It is stored among the held jobs, and no longer in the backlog. */
  | { standing: 'held' }
  /** Its run is over. Kafka may lack the `fact` that ended it. */
  | { standing: 'finished'; fact?: Fact };

type Question = Job & { ordering: Ordering; listReplays: boolean };
type Reply = { standing: Standing; fact: string | null };
type Step = [statement: { name: string; text: string }, values: unknown[]];

const MAX_BATCH = 500;

/**
 * Keeps the order of ordered endpoints, all of it in Postgres. Each of their unfinished deliveries has a turn, and only
 * the first in line is attempted. The others' jobs are held, until the turn before them finishes and puts them in the
 * backlog.
 */
@Injectable()
export class Turns {
  private readonly questions = new Batcher(
    (questions: Question[]) => retrying('ask for turns', () => this.askAll(questions)),
    MAX_BATCH,
  );
  private readonly endings = new Batcher(
    (facts: Fact[]) => retrying('finish turns', () => this.finishAll(facts)),
    MAX_BATCH,
  );

  constructor(private readonly database: Database) {}

  async ask(job: Job, ordering: Ordering): Promise<Answer> {
    for (let listReplays = false; ;) {
      const { standing, fact } = await this.questions.add(Object.assign({}, job, { ordering, listReplays }));
      if (standing === 'first' || standing === 'held') return { standing };
      if (standing === 'finished') return { standing, fact: fact ? JSON.parse(fact) : undefined };
      // Every pending run has a turn by now, so this one is not pending.
      if (standing === 'unknown' && listReplays) return { standing: 'finished' };
      listReplays = standing === 'unknown';
    }
  }

  /** Takes the fact that ended a run. Gives jobs of the same endpoint that have been moved to the backlog. */
  finish(fact: Fact): Promise<Job[]> {
    return this.endings.add(fact);
  }

  /** Finishes turns whose runs ended with no call of `finish`. */
  async writeOff(turns: Turn[]): Promise<void> {
    const values = TURNS.values(turns);
    await this.locked(turns, [WRITE_OFF, values], [FREE_NEXT, values]);
  }

  /** Moves some of the jobs whose runs began by `time` to the backlog, whatever their place in line. Gives how many. */
  async freeOldest(endpoint: number, ordering: Ordering, time: Date | 'infinity'): Promise<number> {
    return (await this.locked([{ endpoint }], [FREE_OLDEST, [endpoint, ordering, time]])).length;
  }

  idle(): Promise<void> {
    return this.endings.idle();
  }

  private askAll(questions: Question[]): Promise<Reply[]> {
    const steps: Step[] = [[LIST, DELIVERIES.values(questions)]];
    const unknown = questions.filter(({ listReplays }) => listReplays);
    if (unknown.length > 0) steps.push([LIST_REPLAYS, DELIVERIES.values(unknown)]);
    return this.locked(questions, ...steps, [ASK, ASKING.values(questions)]);
  }

  private async finishAll(facts: Fact[]): Promise<Job[][]> {
    const runs = facts.map((fact) => Object.assign({}, fact.job, { fact: JSON.stringify(fact) }));
    const freed = await this.locked<Job>(runs, [FINISH, ENDED_RUNS.values(runs)], [FREE_NEXT, TURNS.values(runs)]);
    const unclaimed = new Map(runs.map(({ endpoint }) => [endpoint, [] as Job[]]));
    for (const job of freed) unclaimed.get(job.endpoint)!.push(job);
    return runs.map(({ endpoint }) => unclaimed.get(endpoint)!.splice(0));
  }

  /** Runs the steps under their endpoints' locks, and gives the rows of the last. */
  private locked<Row>(about: { endpoint: number }[], ...steps: Step[]): Promise<Row[]> {
    const endpoints = [...new Set(about.map(({ endpoint }) => endpoint))].sort((a, b) => a - b);
    // All is sent at once, so that it takes one round trip and a worker that freezes keeps no lock.
    return this.database.hot.session(async (sql: Sql) => {
      const begun = [sql.query('BEGIN'), sql.query(LOCK, [endpoints])];
      const results = steps.map(([statement, values]) => sql.query(statement, values));
      await Promise.all([...begun, ...results, sql.query('COMMIT')]);
      return (await results.at(-1)) as Row[];
    });
  }
}
