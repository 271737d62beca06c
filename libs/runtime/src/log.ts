import { createRequire } from 'node:module';
import pino from 'pino';
import type Pretty from 'pino-pretty';

/** Loaded only on a terminal. */
const pretty = (options: Pretty.PrettyOptions): Pretty.PrettyStream =>
  createRequire(__filename)('pino-pretty')(options);

/** JSON lines on stderr, or readable ones on a terminal. Users' text goes in the fields, never in the message. */
export const log = pino(
  {
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Drivers hang statement parameters and whole clients on their errors, and those hold payloads and passwords.
    serializers: { err: (err) => ({ type: err?.name, message: err?.message, code: err?.code, stack: err?.stack }) },
  },
  process.stderr.isTTY ? pretty({ destination: 2, sync: true, singleLine: true }) : pino.destination(2),
);
