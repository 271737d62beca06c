import type { Fact, Job } from '#surehook/domain';
import { columns, type Sql } from '#surehook/postgres';

type EventKey = Pick<Job, 'stream' | 'sequence'>;

const FEEDS = {
  name: 'purged_through',
  text: 'SELECT stream, purged_through FROM surehook.streams WHERE stream = ANY($1)',
};

const SPARED = `
  SELECT stream, sequence FROM unnest($1::integer[], $2::bigint[]) AS k(stream, sequence)
  WHERE (SELECT true FROM surehook.events e WHERE e.stream = k.stream AND e.sequence = k.sequence)`;

const keyOf = ({ stream, sequence }: EventKey): string => `${stream}.${sequence}`;

/** Drops the facts of erased tenants and purged events. Only events that retention has passed need looking up. */
export async function ofStoredEvents(sql: Sql, facts: Fact[]): Promise<Fact[]> {
  const streams = [...new Set(facts.map(({ job }) => job.stream))];
  const feeds = await sql.query<{ stream: number; purged_through: number }>(FEEDS, [streams]);
  const purgedThrough = new Map(feeds.map((feed) => [feed.stream, feed.purged_through]));
  const isRecent = (job: Job): boolean => job.sequence > (purgedThrough.get(job.stream) ?? Infinity);

  const old = facts.map(({ job }) => job).filter((job) => purgedThrough.has(job.stream) && !isRecent(job));
  const stored = old.length > 0 ? await sql.query<EventKey>(SPARED, columns(old, 'stream', 'sequence')) : [];
  const spared = new Set(stored.map(keyOf));
  return facts.filter(({ job }) => isRecent(job) || spared.has(keyOf(job)));
}
