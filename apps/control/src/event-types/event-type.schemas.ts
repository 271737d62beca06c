import { EventType as TypeName, MAX_TAGS, printable, Timestamp } from '#surehook/domain';
import { Flag, pageQuery } from '#surehook/http';
import { z } from 'zod';
import { Description } from '../description';

const JsonSchema = z.union([z.record(z.string(), z.unknown()), z.boolean()], 'must be a JSON Schema');

const TagPath = printable(255).regex(/^(\/([^~/]|~[01])*)+$/, 'must be a JSON pointer, such as /order/number');

export const EventTypePath = z.object({ type: TypeName });

const Metadata = z.record(z.string(), z.unknown());

export const EventTypeDefinition = z.strictObject({
  description: Description.nullish(),
  example: z.unknown().optional().describe('The `data` of test events'),
  schema: JsonSchema.nullish().describe('A JSON Schema of `data`: draft-04 to 2020-12, or as in OpenAPI 3.0 and 3.1'),
  enforce: z.boolean().optional().describe('Refuse events whose `data` breaks the schema'),
  tag_paths: z.array(TagPath).max(MAX_TAGS).optional().describe('JSON pointers into `data`, whose values become tags'),
  archived: z.boolean().optional().describe('Lists leave it out. Its events flow as before'),
  deprecated: z.boolean().optional().describe('Marks it in the portal as on its way out'),
  metadata: Metadata.nullish().describe('A JSON object of your own, which every key that reads the catalog sees'),
});
export type EventTypeDefinition = z.output<typeof EventTypeDefinition>;

export const NewEventType = EventTypeDefinition.extend({ type: TypeName });
export type NewEventType = z.output<typeof NewEventType>;

export const EventTypeFilters = z.object({
  include_archived: Flag,
  order: z.enum(['asc', 'desc']).default('asc'),
  after: TypeName.optional().describe('Starts after this name, whether or not a type has it'),
  ...pageQuery,
});
export type EventTypeFilters = z.output<typeof EventTypeFilters>;

export const EventType = z
  .object({
    type: z.string(),
    description: z.string().nullable(),
    example: z.unknown(),
    schema: JsonSchema.nullable(),
    enforce: z.boolean(),
    tag_paths: z.array(z.string()),
    archived: z.boolean(),
    deprecated: z.boolean(),
    metadata: Metadata.nullable(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: 'EventType' });
export type EventType = z.output<typeof EventType>;
