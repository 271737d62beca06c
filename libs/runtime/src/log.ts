import { createRequire } from 'node:module';
import pino from 'pino';
import type Pretty from 'pino-pretty';

/** Loaded only on a terminal. */
const pretty = (options: Pretty.PrettyOptions): Pretty.PrettyStream =>
  createRequire(__filename)('pino-pretty')(options);

const MAX_UNREAD_BYTES = 16 * 2 ** 20;

function ignore(): void {}

/**
 * Drops the line if its reader has stalled or is gone, or its disk is full. Pino's own destination would try for ever to
 * write it as the process exits, and the process would keep its locks in Postgres.
 */
export function writeLogLine(line: string): void {
  const { stderr } = process;
  if (stderr.listenerCount('error', ignore) === 0) stderr.on('error', ignore);
  if (stderr.writableLength < MAX_UNREAD_BYTES) stderr.write(line);
}

/** JSON lines on stderr, or readable ones on a terminal. Users' text goes in the fields, never in the message. */
export const log = pino(
  {
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Drivers hang statement parameters and whole clients on their errors, and those hold payloads and passwords.
    serializers: { err: (err) => ({ type: err?.name, message: err?.message, code: err?.code, stack: err?.stack }) },
  },
  process.stderr.isTTY ? pretty({ destination: 2, sync: true, singleLine: true }) : { write: writeLogLine },
);
