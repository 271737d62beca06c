import { Argument, Command } from 'commander';
import { writeFileSync } from 'node:fs';
import { startTemporaryStack } from '#surehook/local';
import { withShares } from './ceiling';
import { describeMachine, formatResults } from './report';
import type { Result, Sizes } from './rig';
import { SCENARIOS } from './scenarios';
import { positiveInteger, processesOption } from '../load/flags';

async function bench(
  names: string[],
  { json, processes, ...sizes }: Sizes & { json: string; processes: string },
): Promise<void> {
  const chosen = names.flatMap((name) => (name === 'all' ? Object.keys(SCENARIOS).filter((n) => n !== 'soak') : name));
  const results: Result[] = [];
  const stack = await startTemporaryStack();
  try {
    for (const scenario of new Set(chosen.map((name) => SCENARIOS[name]!))) {
      console.error(`Scenario ${chosen.find((name) => SCENARIOS[name] === scenario)}`);
      results.push(...(await withShares(await scenario({ stack, sizes, processes }), sizes)));
    }
  } finally {
    // What was measured before a failure is still reported.
    writeFileSync(json, `${JSON.stringify({ machine: describeMachine(), processes, sizes, results }, null, 2)}\n`);
    console.log(`${formatResults(results)}\nWritten to ${json}`);
    await stack.stop();
  }
  const lossy = results.filter(({ missing }) => missing).map(({ scenario }) => scenario);
  if (lossy.length > 0) console.error(`FAILED: deliveries are missing in ${lossy.join(', ')}`);
  process.exit(lossy.length > 0 ? 1 : 0);
}

void new Command('npm run bench --')
  .description('Measures Surehook on a private Postgres and Kafka, beside a forwarder that stores nothing')
  .addArgument(
    new Argument('[scenarios...]', '`all` is every one but soak')
      .choices([...Object.keys(SCENARIOS), 'all'])
      .default(['throughput', 'batch', 'latency', 'isolation']),
  )
  .option('--events <n>', 'in a throughput run; a tenth of it for fan-out and large', positiveInteger, 100_000)
  .option('--warm-up <n>', 'events before each scenario', positiveInteger, 10_000)
  .option('--seconds <n>', 'of a latency, isolation or idle run', positiveInteger, 20)
  .option('--stored <n>', 'events, for backlog, held, stored, query and month', positiveInteger, 1_000_000)
  .option('--tenants <n>', 'for tenants and month', positiveInteger, 10_000)
  .option('--soak-minutes <n>', 'length of the soak', positiveInteger, 30)
  .option('--soak-rate <n>', 'events a second in the soak', positiveInteger, 500)
  .addOption(processesOption())
  .option('--json <file>', 'where the results go', 'dist/bench.json')
  .action(bench)
  .parseAsync();
