export interface Webhook {
  body: string;
  headers: Record<string, string>;
  method: string;
  url: string;
}

export interface Task {
  /** JavaScript that defines `handler(webhook)`. */
  source: string;
  /** Its body is JSON. Without a webhook, the source alone is checked. */
  webhook?: Webhook & { eventType: string };
  /** What the code sees as the time, and what seeds `Math.random`, so that a task always has the same result. */
  nowMs: number;
  seed: string;
}

/** `webhook` is absent after a check, and where the handler cancelled. */
export type Result = { webhook?: Webhook; error?: undefined } | { error: string; overran?: true };

export const MAX_OUTPUT_BYTES = 2 * 1024 * 1024;
export const MAX_MEMORY_MIB = 64;
