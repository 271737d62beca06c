import type { Kafka } from '#surehook/topics';
import type { Sql } from '#surehook/postgres';
import { storedStretches } from '../feeds/bounds';
import { type Finding, confirmMissing } from './confirm-missing';
import { overdueSuspects } from './overdue';
import { Pipeline } from './pipeline';
import { sweepUnheard } from './unheard';

const PATIENCE_MS = 10_000;

/** Looks at everything that is owed. Each missing delivery is in one finding. */
export async function* findMissing(sql: Sql, kafka: Kafka, patienceMs = PATIENCE_MS): AsyncGenerator<Finding> {
  const pipeline = new Pipeline(sql, kafka, patienceMs);
  // These come first, or the runs that a caller starts for the others would be suspected in their turn.
  for await (const suspects of overdueSuspects(sql)) yield await confirmMissing(sql, pipeline, suspects);
  for await (const { unheard } of sweepUnheard(sql, await storedStretches(sql))) {
    const suspects = unheard.filter(({ parked }) => !parked);
    yield await confirmMissing(sql, pipeline, suspects);
  }
}
