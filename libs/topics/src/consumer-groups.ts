/** The group that reads `events`, or else a user's topic. */
export const ingestGroup = (topic?: string): string => (topic === undefined ? 'ingest' : `ingest.${topic}`);

/** The groups whose offsets tell a missing delivery from a slow one. Each name follows the install's prefix. */
export const GROUPS = {
  /** Reads `deliveries`. */
  delivery: 'delivery',
  /** Reads `facts`. */
  scheduler: 'scheduler',
  /** Reads every retry tier. */
  tiers: 'scheduler-tiers',
  /** Reads `facts`. */
  history: 'history',
  /** Reads `facts`. */
  recovery: 'recovery',
} as const;
