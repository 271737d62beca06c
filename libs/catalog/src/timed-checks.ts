import { createContext, Script } from 'node:vm';
import { compilePayloadSchema, type PayloadCheck, type PayloadFault } from './payload-schema';

export interface Payload {
  tenantId: string;
  type: string;
  /** JSON text. Without it, the schema alone is judged. */
  data?: string;
}

export interface SchemaFault extends PayloadFault {
  code: 'schema_violation' | 'schema_timeout' | 'invalid_schema';
}

/** Nothing, for a payload that fits. */
export type Finding = SchemaFault | undefined;

/** A deadline costs more than most checks do, so payloads first share one of this length. */
const SHARED_MS = 5;
const DEADLINE_MS = 500;
const MS_PER_KIB = 0.5;
/** After one overrun, the same tenant's next events of that type get less, or a flood of them would hold up all others. */
const REPEAT = { deadlineMs: 10, forMs: 10_000 };

/** Checks payloads on the calling thread, which it blocks until a deadline at the longest. */
export class TimedChecks {
  private readonly checks = new Map<string, PayloadCheck | Error>();
  /** When each tenant and type last used up a whole deadline, oldest first. */
  private readonly overruns = new Map<string, number>();

  define(type: string, schema: string): void {
    try {
      this.checks.set(type, compilePayloadSchema(JSON.parse(schema)));
    } catch (error) {
      this.checks.set(type, error as Error);
    }
  }

  /** The findings for the first few payloads, and at least one. It ends after a slow one, so that others get a turn. */
  checkSome(payloads: Payload[]): Finding[] {
    const findings: Finding[] = [];
    runFor(SHARED_MS, () => payloads.forEach((payload) => findings.push(this.prepare(payload)())));
    if (findings.length < payloads.length) findings.push(this.checkAlone(payloads[findings.length]!));
    return findings;
  }

  private checkAlone(payload: Payload): Finding {
    const { tenantId, type, data = '' } = payload;
    const source = JSON.stringify([tenantId, type]);
    const isRepeat = this.overranLately(source);
    const deadlineMs = (isRepeat ? REPEAT.deadlineMs : DEADLINE_MS) + Math.floor((data.length / 1024) * MS_PER_KIB);
    const check = this.prepare(payload);
    let finding: Finding = {
      code: 'schema_timeout',
      path: 'data',
      message: `took too long to check against its schema: the time ran out at the deadline of ${deadlineMs} ms`,
    };
    if (!runFor(deadlineMs, () => (finding = check())) && !isRepeat) this.overruns.set(source, performance.now());
    return finding;
  }

  private overranLately(source: string): boolean {
    for (const [oldest, at] of this.overruns) {
      if (performance.now() - at < REPEAT.forMs) break;
      this.overruns.delete(oldest);
    }
    return this.overruns.has(source);
  }

  /** Parses the payload, which no deadline need cover, and gives the check to run. */
  private prepare({ type, data }: Payload): () => Finding {
    const check = this.checks.get(type)!;
    if (typeof check !== 'function') return () => ({ code: 'invalid_schema', path: 'schema', message: check.message });
    if (data === undefined) return () => undefined;
    const value: unknown = JSON.parse(data);
    return () => {
      try {
        const fault = check(value);
        return fault && { code: 'schema_violation', ...fault };
      } catch (error) {
        // A `$ref` that leads straight back to itself ends here, with a full stack.
        const message = `cannot be checked against its schema: ${(error as Error).message}`;
        return { code: 'schema_violation', path: 'data', message };
      }
    };
  }
}

const context = createContext({});
const CALL = new Script('work()');

/** Says whether `work` ended in time. Only `vm`'s timeout can stop code in the middle of a regular expression. */
function runFor(ms: number, work: () => void): boolean {
  let [started, ended] = [false, false];
  context.work = () => {
    started = true;
    work();
    ended = true;
  };
  // On a busy machine the time can be over before the work has begun.
  while (!started) {
    try {
      CALL.runInContext(context, { timeout: ms });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    }
  }
  context.work = undefined;
  return ended;
}
