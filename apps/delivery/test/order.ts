import { jobKey } from '#surehook/domain';

export const subjectOf = (sequence) => sequence % 3;

/** What the statements of `src/order` do in Postgres, for the first runs of endpoints that are ordered by subject. */
export class Order {
  /** Every delivery, oldest first. One that has finished has its `fact`. */
  readonly owed = [];

  constructor(private readonly stores) {}

  ask(job) {
    const { fact } = this.turnOf(job);
    if (fact) return { standing: 'finished', fact };
    if (this.firstInLine(job).sequence === job.sequence) return { standing: 'first' };
    this.stores.held.set(jobKey(job), job);
    this.stores.rows.delete(jobKey(job));
    return { standing: 'held' };
  }

  finish(fact) {
    this.turnOf(fact.job).fact = fact;
    const next = this.firstInLine(fact.job)?.sequence;
    const freed = [...this.stores.held.values()].filter(({ sequence }) => sequence === next);
    for (const job of freed) {
      this.stores.held.delete(jobKey(job));
      this.stores.rows.set(jobKey(job), job);
    }
    return freed;
  }

  private turnOf({ sequence }) {
    return this.owed.find((turn) => turn.sequence === sequence);
  }

  private firstInLine({ endpoint, sequence }) {
    const inLine = (turn) => turn.endpoint === endpoint && subjectOf(turn.sequence) === subjectOf(sequence);
    return this.owed.find((turn) => !turn.fact && inLine(turn));
  }
}
