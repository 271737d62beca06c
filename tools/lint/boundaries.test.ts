import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const CASES = [
  ['apps/history/src/a.ts', "'SELECT 1 FROM surehook_history.stats'", null],
  ['apps/history/src/a.ts', "'SELECT id FROM surehook.endpoints'", null],
  ['apps/history/src/a.ts', "{ 'surehook.stream': 'Read it, surehook.events is a topic' }", null],
  ['apps/history/src/a.ts', "'DELETE FROM surehook_ingest.events'", 'Only the ingest service'],
  ['apps/delivery/src/a.ts', "'SELECT run FROM surehook.replay_items'", 'Only the ledger reads surehook.replay_items'],
  ['apps/delivery/src/a.ts', "'SELECT surehook.delivery_state(1, 2)'", 'Only the ledger reads surehook.delivery_state'],
  ['apps/history/src/a.ts', '`SELECT FROM surehook_history.stats ${PART}`', 'joins the tables of history and control'],
  ['apps/recovery/src/schema/a.ts', "'SELECT FROM surehook_ingest.events'", null],
  ['libs/ledger/src/a.ts', '`SELECT FROM surehook.events ${PART}`', null],
  ['libs/http/src/a.ts', "'SELECT FROM surehook_control.keys'", 'Only the control service'],
  ['apps/ingest/src/topics/a.ts', "(await import('./b')).b; export * from '#surehook/http'", 'Kafka input'],
];

it('refuses SQL across services outside the ledger, and HTTP in Kafka input', () => {
  const script = `
    const eslint = new (require('eslint').ESLint)({ ruleFilter: ({ ruleId }) => /sql-boundaries|restricted-imports/.test(ruleId) });
    const lint = ([filePath, value]) => eslint.lintText("const PART = 'JOIN surehook.endpoints'; const a = " + value, { filePath });
    Promise.all(JSON.parse(process.argv[1]).map(lint)).then((results) =>
      console.log(JSON.stringify(results.map(([{ messages }]) => messages[0]?.message ?? null))));`;
  const printed = execFileSync(process.execPath, ['-e', script, JSON.stringify(CASES)], {
    cwd: join(__dirname, '../..'),
  });
  expect(JSON.parse(printed)).toEqual(CASES.map(([, , fault]) => fault && expect.stringContaining(fault)));
});
