import pino from 'pino';
import pretty from 'pino-pretty';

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
