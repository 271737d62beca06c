// The worker thread that `Transformer` starts.
import { createContext, Script } from 'node:vm';
import { parentPort } from 'node:worker_threads';
import { Sandbox } from './sandbox';
import type { Result, Task } from './task';

export interface Round {
  tasks: Task[];
  /** For each task. Once the round has taken this long, its other tasks are left for the next. */
  limitMs: number;
}

/** There is no result if the time ran out. */
export interface Run {
  result?: Result;
  ms: number;
}

// QuickJS asks this thread for the time and the time zone.
let nowMs = 0;
Date.now = () => nowMs;
Date.prototype.getTimezoneOffset = () => 0;

const context = createContext({});
const CALL = new Script('work()');

/** QuickJS's own interrupts do not reach into its built-in functions, but `vm`'s timeout stops anything. */
function runFor(limitMs: number, sandbox: Sandbox, task: Task): Run {
  const started = performance.now();
  let result: Result | undefined;
  nowMs = task.nowMs;
  context.work = () => (result = sandbox.run(task));
  try {
    CALL.runInContext(context, { timeout: limitMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
  }
  return { result, ms: performance.now() - started };
}

async function serve(): Promise<void> {
  let sandbox = await Sandbox.create();
  // The first run compiles much of QuickJS, which no tenant's limit should pay for.
  const webhook = { body: '{"a":[1,"b"]}', eventType: '', headers: {}, method: '', url: '' };
  sandbox.run({
    source: 'const handler = (w) => ({ payload: `${w.payload.a.map(String)}` })',
    webhook,
    nowMs,
    seed: '',
  });

  parentPort!.on('message', async ({ tasks, limitMs }: Round) => {
    const [runs, started] = [[] as Run[], performance.now()];
    for (const task of tasks) {
      runs.push(runFor(limitMs, sandbox, task));
      if (sandbox.isSpent) sandbox = await Sandbox.create();
      if (performance.now() - started > limitMs) break;
    }
    parentPort!.postMessage(runs);
  });
}

void serve();
