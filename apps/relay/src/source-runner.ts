import type { Producer } from '#surehook/kafka';
import { connectionCure, type Sql } from '#surehook/postgres';
import { log, pause, Setback } from '#surehook/runtime';
import type { DatabaseError } from 'pg';
import { Courier } from './courier';
import { RETAINED_WAL_ALARM_BYTES } from './follow-slot';
import { active, sourceUp, waiting } from './metrics';
import { type Report, Reports } from './reports';
import type { TurnContext, SourceLag, RelaySource } from './relay-source';

const STANDBY_INTERVAL_MS = 1000;
const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 3000;
const REMINDER_MS = 60_000;
/** A standby that keeps up answers far sooner. */
const LONG_WAIT_MS = 1000;
const STARTING = 'starting';
const UNKNOWN_LAG: SourceLag = { lag: null, retainedWalBytes: null };

/** Keeps one source running, or stands by for it, and tells how it fares. */
export class SourceRunner {
  /** Why this copy can neither read the source nor stand by for it. */
  fault?: string = STARTING;
  private turn = new AbortController();
  private holding = false;
  private lag = UNKNOWN_LAG;
  private wait?: { reason: string; since: number };
  private readonly reports: Reports;
  private readonly context: TurnContext;
  private readonly loggedAt = new Map<string, number>();

  constructor(
    private readonly source: RelaySource,
    own: Sql,
    producer: Producer,
    timeoutMs: number,
  ) {
    this.reports = new Reports(own, source.name, timeoutMs);
    this.context = {
      own,
      timeoutMs,
      courier: new Courier(source.name, producer, timeoutMs),
      hold: async () => {
        await this.reports.file(this.report('running'), { force: true });
        this.become({ holding: true });
      },
      release: () => this.turn.abort(),
      claim: () => this.reports.file(this.report('running')),
      explainWait: (reason, wait) => {
        this.wait = { reason, since: performance.now() };
        return wait.finally(() => (this.wait = undefined));
      },
    };
  }

  async run(stopping: AbortSignal): Promise<void> {
    stopping.addEventListener('abort', this.context.release);
    await Promise.all([this.takeTurns(stopping), this.watch(stopping)]);
    if (!this.fault) await this.reports.file(this.report('stopped'));
  }

  private async takeTurns(stopping: AbortSignal): Promise<void> {
    let retryMs = FIRST_RETRY_MS;
    while (!stopping.aborted) {
      const startedAt = Date.now();
      this.turn = new AbortController();
      try {
        await this.source.takeTurn(this.context, this.turn.signal);
        this.become({ holding: false });
        await pause(STANDBY_INTERVAL_MS, stopping);
      } catch (err) {
        // An error without a code is ours, and has its cure in it.
        const { message, code, hint = code && connectionCure(err) } = err as DatabaseError;
        this.become({ holding: false, fault: [message || code, hint].filter(Boolean).join(': ') });
        this.alarm('the source fails, and is tried until it works', { fault: this.fault });
        retryMs = Date.now() - startedAt > MAX_RETRY_MS ? FIRST_RETRY_MS : Math.min(retryMs * 2, MAX_RETRY_MS);
        // Reading again before Kafka has answered would pile up records, and keep the source from a standby.
        await Promise.all([this.context.courier.idle(), pause(retryMs, stopping)]);
      }
    }
  }

  private become({ holding, fault }: { holding: boolean; fault?: string }): void {
    const labels = { source: this.source.name };
    if (holding && !this.holding) log.info(labels, 'relaying');
    this.holding = holding;
    this.fault = fault;
    active.set(labels, Number(holding));
    sourceUp.set(labels, Number(!fault));
  }

  private async watch(stopping: AbortSignal): Promise<void> {
    const intervalMs = this.context.timeoutMs / 3;
    const setback = new Setback(`report on the source ${this.source.name}`);
    let measuring: Promise<void> | undefined;
    while (!stopping.aborted) {
      // A source that hangs is still reported on, so the measurement is not waited for long.
      measuring ??= this.measure().finally(() => (measuring = undefined));
      await pause(intervalMs / 4, stopping);
      try {
        await this.publish();
        setback.over();
      } catch (err) {
        setback.failed(err);
        log.warn({ err, source: this.source.name }, 'could not report on a source');
      }
      await pause((intervalMs * 3) / 4, stopping);
    }
  }

  private async measure(): Promise<void> {
    this.lag = await this.source.measure().catch(() => UNKNOWN_LAG);
    const { retainedWalBytes } = this.lag;
    if ((retainedWalBytes ?? 0) > RETAINED_WAL_ALARM_BYTES) {
      this.alarm("the source's slot keeps over 1 GiB of WAL on its database's disk", { retainedWalBytes });
    }
  }

  private async publish(): Promise<void> {
    const { holding, reports, turn, wait } = this;
    const waitsFor = wait && performance.now() - wait.since > LONG_WAIT_MS ? wait.reason : undefined;
    waiting.set({ source: this.source.name }, waitsFor ? 1 : 0);
    if (waitsFor) this.alarm('the source waits for its database', { fault: waitsFor });
    const fault = waitsFor ?? this.fault;
    if (fault === STARTING) await reports.file(this.report('starting'));
    else if (fault) await reports.file({ ...this.report('failing'), error: fault });
    // Another copy took over, as when this one was frozen.
    else if (holding && !(await reports.file(this.report('running')))) turn.abort();
    await reports.showSlotLoss();
  }

  private report(state: Report['state']): Report {
    return { ...this.lag, state, error: null };
  }

  /** Logs what is new at once, and what lasts once a minute. */
  private alarm(message: string, fields: { fault?: string; retainedWalBytes?: number | null }): void {
    const now = Date.now();
    for (const [said, at] of this.loggedAt) if (now - at > REMINDER_MS) this.loggedAt.delete(said);
    const subject = fields.fault ?? message;
    if (this.loggedAt.has(subject)) return;
    this.loggedAt.set(subject, now);
    log.error({ source: this.source.name, ...fields }, message);
  }
}
