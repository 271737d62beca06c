import type { Fact } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';

// A receiver's answer may repeat what it was sent, in its body or in the `Location` of a redirect. A transformation
// may put it in the URL, or in an error that it throws.
// So an attempt at an erased event keeps its status code, its times and its URL's origin.
// JavaScript and Postgres read these two patterns alike.
const STATUS_LINE = '^Answered [^,:]*';
const AFTER_ORIGIN = '(//[^/?#]*).*';
const ERASED_ERROR = 'It failed, and the reason was erased';

export function withoutAnswer(fact: Fact): Fact {
  if (!('report' in fact)) return fact;
  const error = fact.report.error && (new RegExp(STATUS_LINE).exec(fact.report.error)?.[0] ?? ERASED_ERROR);
  const url = fact.report.url.replace(new RegExp(AFTER_ORIGIN, 's'), '$1');
  return { ...fact, report: { ...fact.report, error, url, response_body: null, response_truncated: undefined } };
}

/** SQL: an attempt's error, with nothing that could quote its event. */
export const plainError = (error: string): string =>
  `CASE WHEN ${error} IS NOT NULL THEN coalesce(substring(${error} FROM '${STATUS_LINE}'), '${ERASED_ERROR}') END`;

/** SQL: `withoutAnswer`, as what to `SET` for the attempt in a delivery's row, and for any other. */
export const WITHOUT_BARE_ANSWER = `response_body = NULL, url = regexp_replace(url, '${AFTER_ORIGIN}', '\\1')`;
export const WITHOUT_ANSWER = `${WITHOUT_BARE_ANSWER}, response_truncated = false, error = ${plainError('error')}`;

/** SQL: a notice's data, as `jsonb`, without the answer that it quotes. */
export const withoutQuote = (data: string): string =>
  `(${data} || jsonb_build_object('last_response_body', NULL, 'last_error', ${plainError(`${data} ->> 'last_error'`)}))`;

const LOCK = "hashtext('surehook erasure')";

/** Call it before `genuineFacts`, in the transaction that stores their answers. An erasure then cannot miss them. */
export async function holdErasures(sql: Sql): Promise<void> {
  await sql.query(`SELECT pg_advisory_xact_lock_shared(${LOCK})`);
}

/** Waits for those who may have read an event before it was erased, and have yet to store an answer to it. */
export async function awaitAnswers(sql: Sql): Promise<void> {
  await sql.query(`SELECT pg_advisory_xact_lock(${LOCK})`);
}

export async function wasErasingSince(sql: Sql, time: Date): Promise<boolean> {
  const found = await sql.query('SELECT FROM surehook.erasure_times WHERE (finished_at < $1) IS NOT TRUE LIMIT 1', [
    time,
  ]);
  return found.length > 0;
}
