import type { Job } from '#surehook/domain';
import { rowSet, type Sql } from '#surehook/postgres';
import { eventAt, isErased, isGenuine, isRecorded, isSuperseded } from '../rules';
import { type EndpointTerms, termsOf } from './endpoint-terms';
import { PROOF } from './genuine';

export interface WantedJob {
  job: Job;
  maxBytes: number;
}

/** A job's event and endpoint as they are now. The rest means nothing unless it is `genuine`. */
export interface JobRow extends EndpointTerms {
  genuine: boolean;
  /**
   * The attempt is recorded already, its run is superseded, or its event is erased and recovery cancels it. That
   * cancellation still needs its fact, or the delivery would never be finished.
   */
  obsolete: boolean;
  id: string;
  test: boolean;
  bytes: number;
  /** Null if it is larger than what was asked for. */
  body: string | null;
}

const JOBS = rowSet<Job>({ ...PROOF, attempt: 'int', cancel: 'bool' });

const LOAD_JOBS = {
  name: 'load_jobs',
  text: `
    SELECT terms.*, ${isGenuine('j', 'e')} AS genuine,
           ${isSuperseded('j', 'j.run')} OR ${isRecorded('j', 'j.run', 'j.attempt')}
             OR (${isErased('e')} AND NOT j.cancel) AS obsolete,
           e.id, e.test, octet_length(e.body) AS bytes,
           CASE WHEN octet_length(e.body) <= ($${JOBS.next}::int[])[j.place] THEN e.body END AS body
    FROM ${JOBS.as('j')} CROSS JOIN LATERAL ${termsOf('j.endpoint')} terms
    LEFT JOIN LATERAL ${eventAt('j.stream', 'j.sequence')} e ON true
    ORDER BY j.place`,
};

/** One row for each job, in order. Every attempt waits for this statement. */
export function loadJobs(sql: Sql, wanted: WantedJob[]): Promise<JobRow[]> {
  const limits = `{${wanted.map(({ maxBytes }) => maxBytes)}}`;
  return sql.query<JobRow>(LOAD_JOBS, [...JOBS.values(wanted.map(({ job }) => job)), limits]);
}
