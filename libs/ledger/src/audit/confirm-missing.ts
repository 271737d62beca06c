import { rowSet, type Sql } from '#surehook/postgres';
import type { Pipeline } from './pipeline';
import { eventAt, isOwed, isParked, isRecorded, isSuperseded } from '../rules';
import type { Suspect } from './suspect';

export type MissingDelivery = Suspect;

export interface Finding {
  missing: MissingDelivery[];
  /** Suspects that could not be judged, because a service is stopped or far behind. */
  undecided: number;
  /** Those services, with commas between. */
  waitingFor?: string;
}

const SUSPECTS = rowSet<Suspect>({ endpoint: 'int', sequence: 'bigint', run: 'int', attempt: 'int' });

const UNCHANGED = `
  SELECT ${SUSPECTS.names} FROM ${SUSPECTS.as('s')} JOIN surehook.endpoints p USING (endpoint)
  WHERE NOT ${isRecorded('s', 's.run', 's.attempt + 1')} AND NOT ${isParked('s', 's.run')} AND NOT ${isSuperseded('s', 's.run')}
    AND (SELECT ${isOwed('s', 'e')} FROM ${eventAt('p.stream', 's.sequence')} e)`;

/**
 * Tells the missing from the slow by flushing the pipeline behind them, one stage after the other. Whatever is still on
 * its way is pushed on ahead, and shows up as a backlog row or a fact. A delivery that no stage has touched
 * by then is missing, not slow.
 */
export async function confirmMissing(sql: Sql, pipeline: Pipeline, suspects: Suspect[]): Promise<Finding> {
  const unchanged = (left: Suspect[]): Promise<Suspect[]> => sql.query<Suspect>(UNCHANGED, SUSPECTS.values(left));
  let undecided = 0;
  const flush = async (left: Suspect[], stage: () => Promise<boolean>): Promise<Suspect[]> => {
    if (left.length === 0) return [];
    const passed = await stage();
    const still = await unchanged(left);
    if (!passed) undecided += still.length;
    return passed ? still : [];
  };

  const untried = suspects.filter(({ attempt }) => attempt === 0);
  const retries = suspects.filter(({ attempt }) => attempt > 0);
  const sent = await Promise.all([flush(untried, () => pipeline.relay()), flush(retries, () => pipeline.scheduler())]);
  // The backlog is read before history's goal is set: a row leaves it only once Kafka has the attempt's fact.
  const unparked = await flush(sent.flat(), () => pipeline.delivery());
  const missing = await flush(unparked, () => pipeline.history());
  return { missing, undecided, ...(undecided > 0 && { waitingFor: [...pipeline.stalled].join(', ') }) };
}
