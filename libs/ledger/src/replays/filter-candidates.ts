import { type Interests, type Labels, routerFor, subscribes } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { TimeSlice } from '#surehook/runtime';
import { readBodies } from '../lists/read-events';

/** An event that a replay may send. */
export interface Candidate extends Labels {
  owed: boolean;
}

/** Whether it is wanted, as far as that can be told without its body. */
export const mayBeWanted = (interests: Interests, candidate: Candidate): boolean =>
  candidate.owed || subscribes(interests, candidate);

export interface Judged<One> {
  wanted: One[];
  /** The sequence of the first that was not judged, if their bodies were too much for one read. */
  stoppedAt?: number;
  /** Of the bodies that were read. */
  characters: number;
}

/** Keeps what the endpoint was owed, and what ingest would route to it today. `page` is in order of sequence. */
export async function keepWanted<One extends Candidate & { sequence: number }>(
  sql: Sql,
  endpoint: Interests & { stream: number },
  page: One[],
): Promise<Judged<One>> {
  const possible = page.filter((candidate) => mayBeWanted(endpoint, candidate));
  const unsure = endpoint.filter ? possible.filter(({ owed }) => !owed).map(({ sequence }) => sequence) : [];
  if (unsure.length === 0) return { wanted: possible, characters: 0 };

  const bodies = new Map(
    (await readBodies(sql, endpoint.stream, unsure)).map(({ sequence, body }) => [sequence, body]),
  );
  // An event that is missing before the last one read has been purged. So have all, if none was read.
  const lastRead = unsure.findLast((sequence) => bodies.has(sequence)) ?? Infinity;
  const [isRouted, slice] = [routerFor(endpoint), new TimeSlice()];
  const judged: Judged<One> = { wanted: [], characters: 0 };
  for (const candidate of possible) {
    const { owed, sequence, channels } = candidate;
    if (!owed && sequence > lastRead) return { ...judged, stoppedAt: sequence };
    if (slice.isOver) await slice.next();
    const body = bodies.get(sequence);
    judged.characters += body?.length ?? 0;
    if (owed || (body !== undefined && isRouted(body, channels))) judged.wanted.push(candidate);
  }
  return judged;
}
