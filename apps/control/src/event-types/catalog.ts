import { Injectable } from '@nestjs/common';
import { Conflict, EventType as TypeName, Invalid, jsonMembers, NotFound } from '#surehook/domain';
import { CATALOG_LEASE_MS, SchemaChecker } from '#surehook/catalog';
import { type Caller, decodeCursor, pageText, toPage } from '#surehook/http';
import { changesBetween, isUnchanged, recordActivity } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import { LessThan, MoreThan, type Repository } from 'typeorm';
import { EventTypeRow } from './event-type.entity';
import type { EventTypeDefinition, EventTypeFilters, NewEventType } from './event-type.schemas';

const MAX_JSON_BYTES = 256 * 1024;
const MAX_NESTING = 100;
const JSON_FIELDS = ['example', 'schema', 'metadata'] as const;
const UNTIMED = { created_at: null, updated_at: null };
const BLANK: Omit<EventTypeRow, 'type' | keyof typeof UNTIMED> = {
  description: null,
  example: null,
  schema: null,
  enforce: false,
  tag_paths: [],
  archived: false,
  deprecated: false,
  metadata: null,
};

/** The event types that the operator has described. Events of any other type flow just the same. */
@Injectable()
export class Catalog {
  private readonly rows: Repository<EventTypeRow>;
  private readonly checker = new SchemaChecker();

  constructor(database: Database) {
    this.rows = database.orm.getRepository(EventTypeRow);
  }

  /** In these three, `text` is the definition as it was written, from which JSON is cut with its numbers and key order intact. */
  put(caller: Caller, type: string, definition: EventTypeDefinition, text: string): Promise<string> {
    return this.define(caller, type, definition, text, () => BLANK);
  }

  /** It takes the place of an archived type of the same name. */
  create(caller: Caller, { type, ...definition }: NewEventType, text: string): Promise<string> {
    return this.define(caller, type, definition, text, (before) => {
      if (!before || before.archived || caller.request?.isResumed) return BLANK;
      throw new Conflict('event_type_exists', `The catalog has ${type} already`);
    });
  }

  update(caller: Caller, type: string, change: EventTypeDefinition, text: string): Promise<string> {
    return this.define(caller, type, change, text, (before) => {
      if (!before) throw new NotFound('event type');
      return before;
    });
  }

  async get(type: string): Promise<string> {
    return present(await this.find(type));
  }

  async list({ include_archived, order, cursor, limit, ...filters }: EventTypeFilters): Promise<string> {
    const after = decodeCursor(TypeName, cursor) ?? filters.after;
    const where = {
      ...(after !== undefined && { type: order === 'asc' ? MoreThan(after) : LessThan(after) }),
      ...(!include_archived && { archived: false }),
    };
    const rows = await this.rows.find({ where, order: { type: order }, take: limit + 1 });
    return pageText(toPage(rows, limit, (row) => row.type, present));
  }

  async delete(caller: Caller, type: string): Promise<void> {
    await this.replace(caller, type, async (before) => {
      if (!before) throw new NotFound('event type');
      return null;
    });
  }

  /** `baseOf` gives what stands for the fields that the definition leaves out. */
  private async define(
    caller: Caller,
    type: string,
    definition: EventTypeDefinition,
    text: string,
    baseOf: (before: EventTypeRow | null) => typeof BLANK,
  ): Promise<string> {
    const texts = JSON_FIELDS.filter((field) => field in definition).map((field) => [field, jsonTextOf(text, field)]);
    const given: Partial<EventTypeRow> = { ...definition, ...Object.fromEntries(texts) };
    const stored = await this.replace(caller, type, async (before) => {
      const now = new Date();
      const row = { type, ...baseOf(before), ...given, created_at: before?.created_at ?? now, updated_at: now };
      if (row.enforce && row.schema === null) throw Invalid.field('enforce', 'needs a schema');
      if (row.schema !== null) await this.checkSchema(type, row.schema, row.example);
      return row;
    });
    return present(stored!);
  }

  /** Stores the row that `next` makes of the present one, or for null deletes that. */
  private async replace(
    caller: Caller,
    type: string,
    next: (before: EventTypeRow | null) => Promise<EventTypeRow | null>,
  ): Promise<EventTypeRow | null> {
    const rows = await this.rows.manager.transaction(async (manager) => {
      // By name, since a type that is being created has no row to lock.
      await manager.query("SELECT pg_advisory_xact_lock(hashtext('event type'), hashtext($1))", [type]);
      const before = await manager.findOneBy(EventTypeRow, { type });
      const row = await next(before);
      await (row ? manager.upsert(EventTypeRow, row, ['type']) : manager.delete(EventTypeRow, { type }));
      const changes = changesBetween({ ...before, ...UNTIMED }, { ...row, ...UNTIMED });
      const action = `event_type.${!row ? 'deleted' : before ? 'updated' : 'created'}` as const;
      if (!isUnchanged(changes)) await recordActivity(manager, caller, { action, targetId: type, changes });
      return [row, before] as const;
    });
    if (rows.some((row) => row && isCopied(row))) await outlastCopies();
    return rows[0];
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
function present({ example, schema, metadata, ...rest }: EventTypeRow): string {
  return `${JSON.stringify(rest).slice(0, -1)},"metadata":${metadata},"example":${example},"schema":${schema}}`;
}
