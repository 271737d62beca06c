import { quoteName } from '../sql';

/** Quoted names. */
export interface InboxTables {
  events: string;
  subjects: string;
  cursors: string;
}

export function inboxTables(table: string): InboxTables {
  return {
    events: quoteName(table),
    subjects: quoteName(`${table}_subjects`),
    cursors: quoteName(`${table}_cursors`),
  };
}

/** The statements that create an inbox, for those who keep their schema in migrations. Safe to repeat. */
export function inboxSchema(table = 'surehook_inbox'): string {
  const { events, subjects, cursors } = inboxTables(table);
  return `
CREATE TABLE IF NOT EXISTS ${events} (
  id text PRIMARY KEY,
  type text NOT NULL,
  sequence bigint NOT NULL,
  body text NOT NULL,
  status text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'done', 'stale', 'failed')),
  attempts integer NOT NULL DEFAULT 0,
  last_error text,
  received_at timestamptz NOT NULL DEFAULT now(),
  next_attempt_at timestamptz NOT NULL DEFAULT now(),
  finished_at timestamptz
);
CREATE INDEX IF NOT EXISTS ${quoteName(`${table.slice(table.indexOf('.') + 1)}_due`)}
  ON ${events} (next_attempt_at, sequence) WHERE status = 'pending';
CREATE TABLE IF NOT EXISTS ${subjects} (subject text PRIMARY KEY, version bigint NOT NULL);
CREATE TABLE IF NOT EXISTS ${cursors} (feed text PRIMARY KEY, position text NOT NULL);
`;
}
