import { Injectable } from '@nestjs/common';
import { jsonMembers } from '#surehook/domain';
import {
  CATALOG_LEASE_MS,
  compilePayloadSchema,
  decodeCursor,
  EventType as TypeName,
  Invalid,
  NotFound,
  type Page,
  type PayloadCheck,
  toPage,
} from '#surehook/http';
import { Database } from '#surehook/postgres';
import { pause } from '#surehook/runtime';
import { MoreThan, type Repository } from 'typeorm';
import { EventTypeRow } from './event-type.entity';
import type { EventType, EventTypeDefinition, EventTypeFilters } from './event-type.schemas';

const MAX_JSON_BYTES = 256 * 1024;
const MAX_NESTING = 100;

/** The event types that the operator has described. Events of any other type flow just the same. */
@Injectable()
export class Catalog {
  private readonly rows: Repository<EventTypeRow>;

  constructor(database: Database) {
    this.rows = database.orm.getRepository(EventTypeRow);
  }

  /** `text` is the definition as it was written, from which the example is cut with its numbers and key order intact. */
  async put(type: string, definition: EventTypeDefinition, text: string): Promise<EventType> {
    const { description, enforce } = definition;
    const [example, schema] = [jsonTextOf(text, 'example'), jsonTextOf(text, 'schema')];
    const check = definition.schema === null ? undefined : compile(definition.schema);
    const fault = example !== null && check?.(definition.example);
    if (fault) throw Invalid.field(fault.path.replace(/^data/, 'example'), fault.message);

    const row = { type, description, example, schema, enforce, updated_at: new Date() };
    const before = await this.rows.findOneBy({ type });
    await this.rows.upsert(row, ['type']);
    if (enforce || before?.enforce) await outlastCopies();
    return present(row);
  }

  async get(type: string): Promise<EventType> {
    const row = await this.rows.findOneBy({ type });
    if (!row) throw new NotFound('event type');
    return present(row);
  }

  async list({ cursor, limit }: EventTypeFilters): Promise<Page<EventType>> {
    const type = MoreThan(decodeCursor(TypeName, cursor) ?? '');
    const rows = await this.rows.find({ where: { type }, order: { type: 'ASC' }, take: limit + 1 });
    return toPage(rows, limit, (row) => row.type, present);
  }

  async delete(type: string): Promise<void> {
    const { enforce } = await this.get(type);
    await this.rows.delete({ type });
    if (enforce) await outlastCopies();
  }
}

/** Ingest enforces a copy of the catalog. Answering only once every copy is stale makes a change hold from its answer on. */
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

function compile(schema: object | boolean): PayloadCheck {
  try {
    return compilePayloadSchema(schema);
  } catch (error) {
    throw Invalid.field('schema', (error as Error).message);
  }
}

function present(row: EventTypeRow): EventType {
  return { ...row, example: JSON.parse(row.example ?? 'null'), schema: JSON.parse(row.schema ?? 'null') };
}
