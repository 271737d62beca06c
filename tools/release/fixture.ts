import type { Env, Json } from '#surehook/testing';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RELEASED_DIR } from './releases';

/** Stored times are never edited, so nothing in a fixture may grow too old. */
export const AGELESS = { SUREHOOK_RETENTION: '36500d', SUREHOOK_MAX_AGE: '36500d' };

/** Stands in the files for the receiver's address, which is another in each run. */
const RECEIVER = 'http://receiver.invalid';

export interface UnreadRecord {
  /** Without the prefix. */
  topic: string;
  partition: number;
  key?: string;
  value: string;
  headers: Record<string, string>;
}

/** What a release left in Postgres and Kafka when it stopped, and what its users hold. */
export interface Fixture {
  dump: string;
  records: UnreadRecord[];
  /** The settings that open the data. */
  env: Env;
  /** A key of each role, for the tenant `acme`. */
  keys: Record<string, string>;
  /** By the path of their URLs. Each of the secrets signs. */
  endpoints: Record<string, { id: string; secrets: string[] }>;
  /** The body of each event, by its id. */
  bodies: Record<string, string>;
  /** What the release answered, by path, about things that stay as they are until a user acts. */
  answers: Record<string, Json>;
  /** The cursor of a reader that had reached the end of `globex`'s feed, before these events. */
  reader: { cursor: string; unread: string[] };
  /** The id of the replay that was running. */
  replay: string;
  /** The ids of the events that each endpoint had yet to take, by its path. */
  owed: Record<string, string[]>;
}

export function writeFixture(release: string, { dump, ...rest }: Fixture, receiverUrl: string): void {
  const write = (file: string, text: string): void =>
    writeFileSync(join(RELEASED_DIR, release, file), text.replaceAll(receiverUrl, RECEIVER));
  mkdirSync(join(RELEASED_DIR, release), { recursive: true });
  write('dump.sql', dump);
  // One line for each record or answer keeps the file short, and readable in a diff.
  const lines = (value: unknown, depth: number): string => {
    if (depth === 0 || typeof value !== 'object') return JSON.stringify(value);
    if (Array.isArray(value)) return `[\n${value.map((item) => lines(item, 0)).join(',\n')}\n]`;
    const entries = Object.entries(value!).map(([key, item]) => `${JSON.stringify(key)}: ${lines(item, depth - 1)}`);
    return `{\n${entries.join(',\n')}\n}`;
  };
  write('fixture.json', `${lines(rest, 2)}\n`);
}

export function readFixture(release: string, receiverUrl: string): Fixture {
  const read = (file: string): string =>
    readFileSync(join(RELEASED_DIR, release, file), 'utf8').replaceAll(RECEIVER, receiverUrl);
  return { dump: read('dump.sql'), ...JSON.parse(read('fixture.json')) };
}
