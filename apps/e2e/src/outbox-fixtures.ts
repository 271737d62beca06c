import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';

/** The standard table, with none of its optional columns but those in `more`. */
export function standardTable(name, more = '') {
  return `CREATE TABLE ${name} (
    id bigserial PRIMARY KEY, event_id text UNIQUE NOT NULL, event_type text NOT NULL, payload jsonb NOT NULL,
    created_at timestamptz DEFAULT now(), dispatched_at timestamptz${more && `, ${more}`});`;
}

/** Inserts the events `PREFIX1` to `PREFIXcount` in one statement. */
export function insertRows(table, prefix, count, payload = "'{}'") {
  return `INSERT INTO ${table} (event_id, event_type, payload)
          SELECT '${prefix}' || n, 'order.paid', ${payload} FROM generate_series(1, ${count}) n;`;
}

export function idsAt(hook, prefix = '') {
  return new Set(hook.received.map(({ headers }) => headers['webhook-id']).filter((id) => id.startsWith(prefix)));
}

export async function metricOf(process, name, source) {
  const text = await (await fetch(`${process.url}/metrics`)).text();
  const line = text.split('\n').find((each) => each.startsWith(`surehook_relay_${name}{source="${source}"}`));
  return line && Number(line.split(' ').at(-1));
}

/** A temporary folder with a sources file in it. */
export class SourcesFile {
  readonly dir = mkdtempSync(join(tmpdir(), 'surehook-outbox-'));
  readonly path = join(this.dir, 'sources.yaml');

  write(outboxes, topics = []) {
    writeFileSync(this.path, stringify({ outboxes, topics }));
    return this.path;
  }

  remove() {
    rmSync(this.dir, { recursive: true, force: true });
  }
}
