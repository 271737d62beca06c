import type { Sql } from '#surehook/postgres';
import { OperatorError, type OutboxSource } from '#surehook/runtime';
import { faultsOf } from './faults';
import { describeTable, type OutboxTable } from './outbox-table';
import { type Catalog, readCatalog } from './read-catalog';

export interface Inspection {
  catalog: Catalog;
  table: OutboxTable;
}

export class Misconfigured extends OperatorError {
  constructor(readonly faults: string[]) {
    super(faults.join('\n'));
  }
}

/** Throws `Misconfigured` unless the outbox can be relayed. Changes nothing. */
export async function inspect(sql: Sql, source: OutboxSource): Promise<Inspection> {
  const catalog = await readCatalog(sql, source);
  if (!catalog) {
    throw new Misconfigured([
      `There is no table ${source.table}: check its case and its schema, ` +
        `or create it with the output of surehook outbox sql ${source.name}`,
    ]);
  }
  const table = describeTable(source, catalog);
  const faults = faultsOf(source, catalog, table);
  if (faults.length > 0) throw new Misconfigured(faults);
  return { catalog, table };
}
