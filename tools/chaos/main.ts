import { Command, Option } from 'commander';
import { randomInt } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ChaosRun } from './chaos-run';
import { FAULT_KINDS } from './faults';
import type { WorldOptions } from './world';
import { positiveInteger, processesOption } from '../load/flags';
import { RELEASES } from '../release/releases';

const SHOWN_VIOLATIONS = 20;
const LOG_DIR = resolve('dist/chaos-logs');

interface Options extends WorldOptions {
  seed?: number;
  faults: number;
  events: number;
  only?: string[];
  plantLoss?: true;
  json: string;
}

async function chaos({
  seed = randomInt(1, 2 ** 31),
  faults,
  events,
  only,
  plantLoss,
  json,
  ...world
}: Options): Promise<void> {
  rmSync(LOG_DIR, { recursive: true, force: true });
  mkdirSync((process.env.SUREHOOK_TEST_LOG_DIR = LOG_DIR), { recursive: true });
  console.error(`Seed ${seed}. The services log to ${LOG_DIR}`);
  const began = Date.now();
  const run = await ChaosRun.start(seed, world);
  try {
    if (world.upgrade) await run.upgrade(events / faults);
    await run.inject(faults, events, only);
    if (plantLoss) await run.plantLoss();
    const { violations, ...counts } = await run.judge();
    const summary = { seed, faults, ...world, seconds: Math.round((Date.now() - began) / 1000), ...counts };
    writeFileSync(json, `${JSON.stringify({ ...summary, violations }, null, 2)}\n`);
    console.log([JSON.stringify(summary, null, 2), ...violations.slice(0, SHOWN_VIOLATIONS)].join('\n'));
    console.log(
      violations.length > 0
        ? `FAILED: ${violations.length} violations, all in ${json}`
        : 'Surehook lost nothing, and sent nothing astray.',
    );
    process.exitCode = violations.length > 0 ? 1 : 0;
  } finally {
    await run.stop();
  }
}

void new Command('npm run chaos --')
  .description('Injects faults while events flow, then checks from outside that none was lost')
  .option('--seed <n>', 'fixes the events and the order of faults (default: random)', positiveInteger)
  .option('--faults <n>', 'how many to inject', positiveInteger, 26)
  .option('--events <n>', 'how many to send', positiveInteger, 26_000)
  .addOption(new Option('--only <kinds...>', 'the kinds of fault to draw from').choices(FAULT_KINDS))
  .option('--small', 'one broker and two copies of `serve all`, in place of three brokers and 14 processes')
  .addOption(processesOption())
  .option('--retention <seconds>', 'have events expire during the run', positiveInteger)
  .addOption(
    new Option('--upgrade [release]', 'start with a release, and upgrade it under load before the faults')
      .choices(RELEASES)
      .preset(RELEASES.at(-1)),
  )
  .option('--plant-loss', 'lose one event on purpose, to show that the checker fails')
  .option('--json <file>', 'where the result goes', 'dist/chaos.json')
  .action(chaos)
  .parseAsync();
