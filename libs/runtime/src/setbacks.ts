import { OperatorError } from './operator-error';
import { isOutage } from './outage';

/** Elections, deadlocks and dropped connections pass sooner. */
const LASTING_MS = 3000;

/** Postgres's classes for a refused login, a read-only database, a missing grant or object, and a held lock. */
const NAMES_NO_DATA = /^(25|28|3D|3F|42|55)\w+$/;

/** An error's message, unless it could quote a record: `/readyz` needs no key. */
export function publicCause(error: unknown): string {
  const { name = 'Error', message = '', code = '' } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  const isKafkas = name.startsWith('KafkaJS') || message.startsWith('Kafka broker ');
  const isSafe = error instanceof OperatorError || isKafkas || isOutage(error) || NAMES_NO_DATA.test(code);
  return isSafe ? message || code : `${code ? `error ${code}` : name}, whose text is in the log`;
}

const open = new Set<Setback>();

/** The failures of one piece of work that is tried until it works. While they last, the process is not ready. */
export class Setback {
  private since = 0;
  private lastAt = 0;
  private error: unknown;

  /** `lapsesAfterMs` is for work that cannot tell when it is `over`: then it is, after that long with no failure. */
  constructor(
    private readonly what: string,
    private readonly lapsesAfterMs = Infinity,
  ) {}

  /** Each setback of this process that is no passing one, with its cause. */
  static lasting(now = performance.now()): string[] {
    const lasting = [...open].filter((each) => !each.hasLapsed(now) && each.lastAt - each.since >= LASTING_MS);
    return [...new Set(lasting.map(({ what, error }) => `cannot ${what}: ${publicCause(error)}`))];
  }

  failed(error: unknown, now = performance.now()): void {
    if (!open.has(this) || this.hasLapsed(now)) this.since = now;
    this.lastAt = now;
    this.error = error;
    open.add(this);
  }

  over(): void {
    open.delete(this);
  }

  private hasLapsed(now: number): boolean {
    return now - this.lastAt > this.lapsesAfterMs;
  }
}
