import type { Sql } from '#surehook/postgres';
import { type Candidate, mayBeWanted } from './filter-candidates';
import {
  candidateColumns,
  candidates,
  FILTERED,
  loggedCandidates,
  pages,
  readsBodies,
  type Selection,
} from './selection';

/** One statement looks at about this many candidates. */
const STRETCH = 10_000;

export interface Count {
  total: number;
  /** If the time ran out, the sequence that it had reached. */
  counted_through: number | null;
}

/** Past what can be read for a filter, every event counts that the filter might take. Feeding corrects the total. */
export async function countSelected(sql: Sql, selection: Selection, withinMs = Infinity): Promise<Count> {
  const deadline = performance.now() + withinMs;
  let total = 0;
  for await (const { count, through } of counts(sql, selection)) {
    total += count;
    if (through < selection.last_sequence && performance.now() > deadline) return { total, counted_through: through };
  }
  return { total, counted_through: null };
}

async function* counts(sql: Sql, selection: Selection): AsyncGenerator<{ count: number; through: number }> {
  const end = selection.last_sequence;
  let above = selection.fed_through;
  if (readsBodies(selection)) {
    for await (const { wanted, through } of pages(sql, selection, FILTERED.pageSize, end, FILTERED.charactersToCount)) {
      yield { count: wanted.length, through };
      above = through;
    }
  }
  while (above < end) {
    const through = Math.min(await endOfStretch(sql, selection, above), end);
    const { from, values } = candidates(selection, above, through);
    const groups = await sql.query<Candidate & { count: number }>(
      `SELECT ${candidateColumns(selection)}, count(*) ${from} GROUP BY 1, 2, 3, 4`,
      values,
    );
    yield { count: groups.reduce((sum, group) => sum + (mayBeWanted(selection, group) ? group.count : 0), 0), through };
    above = through;
  }
}

/** Where only the log's rows are candidates, a stretch may pass over millions of events. */
async function endOfStretch(sql: Sql, selection: Selection, above: number): Promise<number> {
  const ends = loggedCandidates(selection, '$1')?.map(
    (rows) => `(SELECT sequence FROM (${rows}) d WHERE sequence > $2 ORDER BY sequence OFFSET ${STRETCH} LIMIT 1)`,
  );
  if (!ends) return above + STRETCH;
  const [stretch] = await sql.query<{ through: number | null }>(`SELECT least(${ends}) AS through`, [
    selection.endpoint,
    above,
  ]);
  return stretch!.through ?? Infinity;
}
