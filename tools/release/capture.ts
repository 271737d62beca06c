import { KafkaClient, type StoredRecord } from '#surehook/kafka';
import { copiesOf } from '#surehook/local';
import type { Install } from '#surehook/testing';
import { GROUPS } from '#surehook/topics';
import { execFileSync } from 'node:child_process';
import type { UnreadRecord } from './fixture';

export function dumpDatabase({ database }: Install): string {
  const args = ['--no-owner', '--no-privileges', '--rows-per-insert=1000', database.url];
  const dump = execFileSync(copiesOf('pg_dump')[0]!, args, { encoding: 'utf8' });
  // Leaves plain SQL that any supported Postgres takes: no comments, psql commands or timeouts of one version.
  return dump.replace(/^(--.*|\\(un)?restrict .*|SET \w+_timeout .*)\n/gm, '').replace(/\n{3,}/g, '\n\n');
}

/** The groups that read a topic, by its name without the prefix. */
function readersOf(topic: string): string[] {
  if (topic === 'facts') return [GROUPS.scheduler, GROUPS.history, GROUPS.recovery];
  if (topic === 'events') return ['ingest'];
  return [topic === 'deliveries' ? GROUPS.delivery : GROUPS.tiers];
}

/** What some group has yet to read. Loaded into new topics, these put each group back where it was. */
export async function unreadRecords({ brokers, prefix }: Install): Promise<UnreadRecord[]> {
  const kafka = new KafkaClient({ brokers: brokers.split(',') });
  const unread: UnreadRecord[] = [];
  try {
    for (const name of (await kafka.describeCluster()).topics.filter((name) => name.startsWith(prefix)).sort()) {
      const topic = name.slice(prefix.length + 1);
      const committed = await Promise.all(
        readersOf(topic).map((group) => kafka.groupOffsets(`${prefix}.${group}`, name)),
      );
      const records: StoredRecord[] = [];
      for await (const batch of kafka.readAll(name)) records.push(...batch);
      // They come a partition at a time, and none has been deleted.
      for (const [partition, end] of await kafka.endOffsets(name)) {
        const start = Math.min(...committed.map((offsets) => offsets.get(partition) ?? 0));
        for (const { key, value, headers } of records.splice(0, end).slice(start)) {
          const texts = Object.fromEntries(Object.entries(headers).map(([header, bytes]) => [header, String(bytes)]));
          unread.push({ topic, partition, key: key?.toString(), value: String(value), headers: texts });
        }
      }
    }
    return unread;
  } finally {
    await kafka.close();
  }
}
