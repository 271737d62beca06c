import { type Audit, audit } from '#apps/history';
import { repair } from '#apps/recovery';
import type { MissingDelivery } from '#surehook/ledger';
import type { Kafka } from '#surehook/topics';
import type { Sql } from '#surehook/postgres';
import { withStores } from './with-stores';

const COUNTS = ['owed', 'succeeded', 'dead', 'cancelled', 'pending', 'missing'] as const;

export async function runAudit(options: { repair?: boolean; json?: boolean }): Promise<void> {
  const report = await withStores(options.repair ? auditAndRepair : audit);
  console.log(options.json ? JSON.stringify(report) : describe(report));
  if (report.missing > 0) process.exitCode = 1;
}

/** Repairs once all is counted, so that the report shows what was found. */
async function auditAndRepair(sql: Sql, kafka: Kafka): Promise<Audit & { repaired: number }> {
  const chunks: MissingDelivery[][] = [];
  const found = await audit(sql, kafka, (missing) => chunks.push(missing));
  return { ...found, repaired: await repair(sql, chunks.flat()) };
}

function describe(report: Audit & { repaired?: number }): string {
  const { missing, undecided, waiting_for, repaired } = report;
  const lines = COUNTS.map((name) => name.padEnd(10) + report[name].toLocaleString('en-US').padStart(13));
  lines.push('');
  if (undecided > 0) lines.push(`${undecided} of the pending could not be judged. Waiting for: ${waiting_for}`);
  if (missing === 0) lines.push(undecided > 0 ? 'None of the others is missing.' : 'Nothing is missing.');
  else if (repaired === undefined)
    lines.push('The recovery service sends these again by itself; --repair does it now.');
  else lines.push(`Sent again: ${repaired}.`);
  return lines.join('\n');
}
