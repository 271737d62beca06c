import { connectionConfig } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import { LogicalReplicationService, type Pgoutput } from 'pg-logical-replication';
import type { Shipment } from '../courier';
import { formatLsn, parseLsn } from './lsn';
import { SafePosition } from './safe-position';
import { type WalMessage, TextPlugin } from './text-plugin';

export type TextRow = Record<string, string | null | undefined>;

export interface Insert {
  relation: Pgoutput.MessageRelation;
  row: TextRow;
  xid: number;
}

export interface TailOptions {
  url: string;
  /** This and the publication go into SQL unescaped: both are made of `a-z`, digits and `_`. */
  slot: string;
  publication: string;
  /** The slot's confirmed position. */
  from: string;
  timeoutMs: number;
  /** Makes it a failover slot, from Postgres 17 on. `synchronized_standby_slots` holds back no other kind. */
  failover?: boolean;
  /** Runs once the slot is held. No row is shipped until it resolves. */
  onHeld(signal: AbortSignal): Promise<void>;
  /** `ending` aborts when the connection is given up, which waits for every shipment to settle. */
  ship(inserts: Insert[], ending: AbortSignal): Shipment;
}

const MAX_BYTES_IN_FLIGHT = 4 * 2 ** 20;
const MAX_CONFIRM_INTERVAL_MS = 1000;
const GOODBYE_MS = 1000;
const NOTHING: Shipment = { bytes: 0, done: Promise.resolve() };

/** One replication connection. Never reused: the library would resume from the last position that it received. */
export class Tail {
  private readonly service: LogicalReplicationService;
  private readonly plugin: TextPlugin;
  private readonly safe: SafePosition;
  private readonly ending = new AbortController();
  private failure?: unknown;
  private shipping = false;
  private inserts: Insert[] = [];
  private flushDue = false;
  /** The open transaction. */
  private xid?: number;
  /** Every transaction up to here has been received whole. */
  private received = '0/0';
  private silentMs = 0;

  constructor(private readonly options: TailOptions) {
    const { url, publication, from, timeoutMs, failover = false } = options;
    this.plugin = new TextPlugin(publication, timeoutMs, failover);
    this.safe = new SafePosition(parseLsn(from));
    this.service = new LogicalReplicationService(
      { ...connectionConfig(url), application_name: 'surehook relay', connectionTimeoutMillis: timeoutMs },
      // `auto: false` alone still confirms on a timer whatever was received.
      { acknowledge: { auto: false, timeoutSeconds: 0 } },
    );
  }

  /** Resolves after `stop` aborts, with what Kafka has confirmed. Rejects when the connection or a shipment fails. */
  async run(stop: AbortSignal): Promise<void> {
    const { service, plugin, ending, options } = this;
    const end = (): void => ending.abort();
    const ended = new Promise((resolve) => ending.signal.addEventListener('abort', resolve));
    stop.addEventListener('abort', end);
    if (stop.aborted) end();

    let held: Promise<void> | undefined;
    service.on('start', () => (held = this.start().catch(this.fail)));
    service.on('data', (_: string, message: WalMessage) => this.onMessage(message));
    service.on('heartbeat', (lsn: string, _: number, urgent: boolean) => this.onKeepalive(lsn, urgent));
    service.on('error', this.fail);
    const closed = service
      .subscribe(plugin, options.slot)
      .then(() => this.fail(new Error('Postgres ended the replication stream')), this.fail);
    const intervalMs = Math.min(MAX_CONFIRM_INTERVAL_MS, options.timeoutMs / 4);
    const timer = setInterval(() => this.tick(intervalMs), intervalMs);

    await ended;
    stop.removeEventListener('abort', end);
    await Promise.all([held, this.safe.settled()]);
    clearInterval(timer);
    this.confirm();
    plugin.hangUp();
    plugin.socket?.resume();
    await Promise.race([closed, pause(GOODBYE_MS)]);
    plugin.socket?.destroy();
    // A connection that is still being opened has no socket to destroy yet.
    if (!plugin.socket) void service.stop();
    if (this.failure) throw this.failure;
  }

  private readonly fail = (error: unknown): void => {
    if (!this.ending.signal.aborted) this.failure = error;
    this.ending.abort();
  };

  private async start(): Promise<void> {
    this.throttle();
    await this.options.onHeld(this.ending.signal);
    this.shipping = true;
    this.flush();
  }

  private onMessage(message: WalMessage): void {
    this.silentMs = 0;
    if (this.ending.signal.aborted) return;
    if (message.tag === 'insert') {
      this.inserts.push({ relation: message.relation, row: message.new, xid: this.xid! });
      this.flushSoon();
    } else if (message.tag === 'begin') {
      this.xid = message.xid;
    } else if (message.tag === 'commit') {
      this.xid = undefined;
      this.received = message.commitEndLsn!;
      this.flushSoon();
    } else if (message.tag === 'unreadable') {
      this.fail(message.error);
    }
  }

  private onKeepalive(lsn: string, urgent: boolean): void {
    this.silentMs = 0;
    // Otherwise a quiet table's slot would keep the WAL of all the others.
    if (this.xid === undefined) this.received = lsn;
    this.flushSoon();
    if (urgent) this.confirm();
  }

  /** What one read of the socket brought goes out together, without waiting for its commit. */
  private flushSoon(): void {
    if (this.flushDue) return;
    this.flushDue = true;
    queueMicrotask(() => this.flush());
  }

  private flush(): void {
    this.flushDue = false;
    if (!this.shipping || this.ending.signal.aborted) return;
    const { inserts } = this;
    this.inserts = [];
    try {
      const shipment = inserts.length > 0 ? this.options.ship(inserts, this.ending.signal) : NOTHING;
      this.safe.add(shipment, parseLsn(this.received)).then(() => this.throttle(), this.fail);
      this.throttle();
    } catch (error) {
      this.fail(error);
    }
  }

  private throttle(): void {
    if (!this.shipping || this.safe.bytes > MAX_BYTES_IN_FLIGHT) this.plugin.socket?.pause();
    else this.plugin.socket?.resume();
  }

  private tick(elapsedMs: number): void {
    this.confirm({ ping: true });
    if (!this.plugin.socket?.isPaused()) this.silentMs += elapsedMs;
    // A server that is busy decoding answers only at half its own timeout.
    if (this.silentMs > 2 * this.options.timeoutMs) this.fail(new Error('Postgres does not answer'));
  }

  private confirm({ ping = false } = {}): void {
    // The library adds one, and one byte further can be inside the next transaction's commit, which is then skipped.
    void this.service.acknowledge(formatLsn(this.safe.lsn - 1n), ping);
  }
}
