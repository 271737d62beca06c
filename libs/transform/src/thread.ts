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

/** A timeout starts a thread, which costs as much as a task. So the tasks that begin within this time share one. */
const SHARED_MS = 3;

/**
 * Runs the first task, and as many more as can share its timeout. QuickJS's own interrupts do not reach into its built-in
 * functions, but `vm`'s timeout stops anything.
 */
function runSome(limitMs: number, sandbox: Sandbox, tasks: Task[]): Run[] {
  const runs: Run[] = [];
  const started = performance.now();
  let last = started;
  const finish = (result?: Result): void => {
    const now = performance.now();
    runs.push({ result, ms: now - last });
    last = now;
  };
  context.work = () => {
    for (const task of tasks) {
      nowMs = task.nowMs;
      finish(sandbox.run(task));
      if (sandbox.isSpent || last - started > SHARED_MS) break;
    }
  };
  try {
    CALL.runInContext(context, { timeout: limitMs + SHARED_MS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    // The time may also have run out between two tasks, which is the fault of neither.
    if (runs.length === 0 || (sandbox.isInterrupted && runs.length < tasks.length)) finish();
  }
  return runs;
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
    do {
      runs.push(...runSome(limitMs, sandbox, tasks.slice(runs.length)));
      if (sandbox.isSpent) sandbox = await Sandbox.create();
    } while (runs.length < tasks.length && performance.now() - started <= limitMs);
    parentPort!.postMessage(runs);
  });
}

void serve();
