import type { Sql } from '#surehook/postgres';
import type { Courier } from './courier';

/** What a source is given for its turn: the time from one copy's try at reading it until that copy lets go. */
export interface TurnContext {
  /** Surehook's own database. */
  own: Sql;
  courier: Courier;
  timeoutMs: number;
  /** Tells that this copy has the source to itself, and reads it. */
  hold(): Promise<void>;
  /** Ends the turn, so that the next starts afresh. */
  release(): void;
  /** For a source with no slot to hold: takes it unless another copy reads it. */
  claim(): Promise<boolean>;
  /** Resolves with `wait`. If that takes long, the source's state gives `reason` meanwhile. */
  explainWait(reason: string, wait: Promise<void>): Promise<void>;
}

/** How far behind a source is. */
export interface SourceLag {
  /** Bytes of WAL, or rows for a polled outbox. */
  lag: number | null;
  retainedWalBytes: number | null;
}

/** Tables whose rows the relay carries to Kafka. */
export interface RelaySource {
  readonly name: string;
  /** Carries rows until `stop` aborts. Returns at once if another copy does. */
  takeTurn(context: TurnContext, stop: AbortSignal): Promise<void>;
  /** Called every few seconds, on standby copies too. */
  measure(): Promise<SourceLag>;
}
