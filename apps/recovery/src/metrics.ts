import { countTrouble, longestStreaks } from '#surehook/ledger';
import type { Sql } from '#surehook/postgres';
import { Counter, Gauge } from 'prom-client';

/** Endpoints get series of their own only while they are among this many of the worst. */
const LONGEST_STREAKS = 20;

export const noticesPosted = new Counter({
  name: 'surehook_notices_total',
  help: 'Notices about endpoints',
  labelNames: ['type'],
});
export const mailFailures = new Counter({
  name: 'surehook_mail_failures_total',
  help: 'Failed tries to mail a notice',
});

export const missingDeliveries = new Gauge({
  name: 'surehook_missing_deliveries',
  help: 'Missing deliveries that the last pass of repair found',
});
export const repairedDeliveries = new Counter({
  name: 'surehook_repaired_deliveries_total',
  help: 'Missing deliveries that repair sent again',
});
export const lastRepair = new Gauge({
  name: 'surehook_repair_last_success_timestamp_seconds',
  help: 'When a pass of repair last judged everything',
});

const labelNames = ['tenant_id', 'endpoint_id'];
const streaks = new Gauge({
  name: 'surehook_endpoint_failure_streak',
  help: `Failed attempts in a row, for the ${LONGEST_STREAKS} longest streaks`,
  labelNames,
});
const failingFor = new Gauge({
  name: 'surehook_endpoint_failing_seconds',
  help: 'Since the first failure of each of those streaks',
  labelNames,
});
const totals = {
  failing: new Gauge({ name: 'surehook_endpoints_failing', help: 'Enabled endpoints whose last attempt failed' }),
  disabled: new Gauge({ name: 'surehook_endpoints_disabled', help: 'Endpoints that are disabled' }),
  dead: new Gauge({ name: 'surehook_dead_letters', help: 'Deliveries that are dead now, test events among them' }),
};

/** On a timer, so that `/metrics` answers while Postgres does not. */
export async function refreshGauges(sql: Sql): Promise<void> {
  const counts = await countTrouble(sql);
  for (const name of ['failing', 'disabled', 'dead'] as const) totals[name].set(counts[name]);
  const worst = await longestStreaks(sql, LONGEST_STREAKS);
  streaks.reset();
  failingFor.reset();
  for (const { failure_streak, seconds, ...labels } of worst) {
    streaks.set(labels, failure_streak);
    failingFor.set(labels, seconds);
  }
}
