/** Partition numbers by topic. */
export type Assignment = Record<string, number[]>;

export interface Candidate {
  id: string;
  topics: readonly string[];
  owned: Assignment;
}

/** Shares each topic evenly among the members that read it, moving as few partitions as that allows. */
export function assign(members: readonly Candidate[], counts: ReadonlyMap<string, number>): Map<string, Assignment> {
  const result = new Map(members.map(({ id }) => [id, {} as Assignment]));
  const load = (id: string): number => Object.values(result.get(id)!).flat().length;
  for (const [topic, count] of counts) {
    const held = (member: Candidate): number[] => (Object.hasOwn(member.owned, topic) ? member.owned[topic]! : []);
    // Where the partitions do not divide evenly, the first members get one more.
    const readers = members
      .filter(({ topics }) => topics.includes(topic))
      .sort((a, b) => load(a.id) - load(b.id) || held(b).length - held(a).length || a.id.localeCompare(b.id));
    const free = new Set(Array(count).keys());
    const shares = readers.map((reader, rank) => {
      const quota = Math.floor(count / readers.length) + (rank < count % readers.length ? 1 : 0);
      const kept = held(reader)
        .filter((number) => free.has(number))
        .slice(0, quota);
      for (const number of kept) free.delete(number);
      return { id: reader.id, quota, kept };
    });
    const rest = [...free];
    for (const { id, quota, kept } of shares) {
      result.get(id)![topic] = [...kept, ...rest.splice(0, quota - kept.length)];
    }
  }
  return result;
}
