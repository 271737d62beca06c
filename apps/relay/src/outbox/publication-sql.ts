import type { TableDefinition } from '#surehook/outbox';

// Without the second option, a partitioned table's rows come under their partition's name.
const OPTIONS = "(publish = 'insert', publish_via_partition_root = true)";

export function createPublicationSql(publication: string, table: string): string {
  return `CREATE PUBLICATION ${publication} FOR TABLE ${table} WITH ${OPTIONS}`;
}

/** What would make the publication carry the table's inserts; nothing if it does. */
export function mendPublicationSql(name: string, { publication, table, kind }: TableDefinition): string | undefined {
  if (!publication) return createPublicationSql(name, table);
  if (publication.entry && publication.inserts && (publication.via_root || kind !== 'p')) return undefined;
  // The lock waits out open transactions, whose rows would be neither published nor seen by the scan that follows.
  return (
    `BEGIN; SET LOCAL lock_timeout = '1s'; LOCK ${table} IN SHARE MODE; ` +
    `ALTER PUBLICATION ${name} SET TABLE ${table}; ALTER PUBLICATION ${name} SET ${OPTIONS}; COMMIT`
  );
}
