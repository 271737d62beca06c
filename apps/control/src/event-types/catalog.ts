import { Injectable } from '@nestjs/common';
import { EventType as TypeName, Invalid, jsonMembers, NotFound } from '#surehook/domain';
import { CATALOG_LEASE_MS, SchemaChecker } from '#surehook/catalog';
import { type Caller, decodeCursor, pageText, toPage } from '#surehook/http';
import { changesBetween, isUnchanged, recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import { MoreThan, type Repository } from 'typeorm';
import { EventTypeRow } from './event-type.entity';
import type { EventTypeDefinition, EventTypeFilters } from './event-type.schemas';

const MAX_JSON_BYTES = 256 * 1024;
const MAX_NESTING = 100;

/** The event types that the operator has described. Events of any other type flow just the same. */
@Injectable()
export class Catalog {
  private readonly rows: Repository<EventTypeRow>;
  private readonly checker = new SchemaChecker();

  constructor(database: Database) {
    this.rows = database.orm.getRepository(EventTypeRow);
  }

  /** `text` is the definition as it was written, from which the example is cut with its numbers and key order intact. */
  async put(caller: Caller, type: string, definition: EventTypeDefinition, text: string): Promise<string> {
    const { description, enforce, tag_paths } = definition;
    const [example, schema] = [jsonTextOf(text, 'example'), jsonTextOf(text, 'schema')];
    if (schema !== null) await this.checkSchema(type, schema, example);

    const row = { type, description, example, schema, enforce, tag_paths, updated_at: new Date() };
    const before = await this.replace(caller, type, row);
    if (isCopied(row) || (before && isCopied(before))) await outlastCopies();
    return present(row);
  }

  async get(type: string): Promise<string> {
    return present(await this.find(type));
  }

  async list({ cursor, limit }: EventTypeFilters): Promise<string> {
    const type = MoreThan(decodeCursor(TypeName, cursor) ?? '');
    const rows = await this.rows.find({ where: { type }, order: { type: 'ASC' }, take: limit + 1 });
    return pageText(toPage(rows, limit, (row) => row.type, present));
  }

  async delete(caller: Caller, type: string): Promise<void> {
    const before = await this.replace(caller, type, null);
    if (!before) throw new NotFound('event type');
    if (isCopied(before)) await outlastCopies();
  }

  /** Stores a type's row, or with null deletes it, and gives the row that was there. */
  private replace(caller: Caller, type: string, row: EventTypeRow | null): Promise<EventTypeRow | null> {
    return this.rows.manager.transaction(async (manager) => {
      const before = await manager.findOne(EventTypeRow, { where: { type }, lock: { mode: 'pessimistic_write' } });
      await (row ? manager.upsert(EventTypeRow, row, ['type']) : manager.delete(EventTypeRow, { type }));
      const changes = changesBetween({ ...before, updated_at: null }, { ...row, updated_at: null });
      const action = `event_type.${!row ? 'deleted' : before ? 'updated' : 'created'}` as const;
      if (!isUnchanged(changes)) await recordActivity(manager, caller, { action, targetId: type, changes });
      return before;
    });
  }

  /** Throws unless it is a schema, and the example fits it. */
  private async checkSchema(type: string, schema: string, example: string | null): Promise<void> {
    const [fault] = await this.checker.check(type, [{ tenantId: '', type, schema, data: example ?? undefined }]);
    if (fault) throw Invalid.field(fault.path.replace(/^data/, 'example'), fault.message);
  }

  private async find(type: string): Promise<EventTypeRow> {
    const row = await this.rows.findOneBy({ type });
    if (!row) throw new NotFound('event type');
    return row;
  }
}

const isCopied = ({ enforce, tag_paths }: EventTypeRow): boolean => enforce || tag_paths.length > 0;

/** Ingest works from a copy of the catalog. Answering only once every copy is stale makes a change hold from its answer on. */
function outlastCopies(): Promise<void> {
  return pause(CATALOG_LEASE_MS);
}

function jsonTextOf(definition: string, field: string): string | null {
  const part = jsonMembers(definition).get(field);
  if (!part || part.text === 'null') return null;
  if (Buffer.byteLength(part.text) > MAX_JSON_BYTES) throw Invalid.field(field, 'must be at most 256 KiB');
  if (part.depth > MAX_NESTING) throw Invalid.field(field, `must nest at most ${MAX_NESTING} deep`);
  return part.text;
}

/** As JSON text, since parsing would round an example's big numbers. */
function present({ example, schema, ...rest }: EventTypeRow): string {
  return `${JSON.stringify(rest).slice(0, -1)},"example":${example},"schema":${schema}}`;
}
