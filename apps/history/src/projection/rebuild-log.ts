import { type Kafka, readFacts } from '#surehook/topics';
import type { Connections } from '#surehook/postgres';
import { recountStats } from '../stats/recount-stats';
import { listUntried } from '#surehook/ledger';
import { projectFacts } from './project-facts';

/** Folds every fact that Kafka still has into the log again, beside the running service. Gives how many it read. */
export async function rebuildLog(
  database: Connections,
  kafka: Kafka,
  onProgress: (facts: number) => void,
): Promise<number> {
  let count = 0;
  for await (const records of kafka.readAll(kafka.topics.facts)) {
    await projectFacts(database, readFacts(records));
    onProgress((count += records.length));
  }
  await listUntried(database, { fromStart: true });
  await recountStats(database);
  return count;
}
