import { describeTable, type OutboxTable, readDefinition, type TableDefinition } from '#surehook/outbox';
import type { Sql } from '#surehook/postgres';
import type { OutboxSource } from '#surehook/sources';
import { OperatorError } from '#surehook/runtime';
import { faultsOf } from './faults';

export interface Inspection {
  definition: TableDefinition;
  table: OutboxTable;
}

export class Misconfigured extends OperatorError {
  constructor(readonly faults: string[]) {
    super(faults.join('\n'));
  }
}

/** Throws `Misconfigured` unless the outbox can be relayed. Changes nothing. */
export async function inspect(sql: Sql, source: OutboxSource): Promise<Inspection> {
  const definition = await readDefinition(sql, source);
  if (!definition) {
    throw new Misconfigured([
      `There is no table ${source.table}: check its case and its schema, ` +
        `or create it with the output of surehook outbox sql ${source.name}`,
    ]);
  }
  const table = describeTable(source, definition);
  const faults = faultsOf(source, definition, table);
  if (faults.length > 0) throw new Misconfigured(faults);
  return { definition, table };
}
