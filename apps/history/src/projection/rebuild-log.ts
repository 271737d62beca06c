import { type Kafka, readFacts } from '#surehook/topics';
import type { Sql } from '#surehook/postgres';
import { recountStats } from '../stats/recount-stats';
import { listUntried } from './list-untried';
import { projectFacts } from './project-facts';

/** Folds every fact that Kafka still has into the log again, beside the running service. Gives how many it read. */
export async function rebuildLog(sql: Sql, kafka: Kafka, onProgress: (facts: number) => void): Promise<number> {
  let count = 0;
  for await (const records of kafka.readAll(kafka.topics.facts)) {
    await projectFacts(sql, readFacts(records));
    onProgress((count += records.length));
  }
  await listUntried(sql, { fromStart: true });
  await recountStats(sql);
  return count;
}
