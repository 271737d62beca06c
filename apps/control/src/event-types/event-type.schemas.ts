import { EventType as TypeName, MAX_TAGS, printable, Timestamp } from '#surehook/domain';
import { pageQuery } from '#surehook/http';
import { z } from 'zod';
import { Description } from '../description';

const JsonSchema = z.union([z.record(z.string(), z.unknown()), z.boolean()], 'must be a JSON Schema');

const TagPath = printable(255).regex(/^(\/([^~/]|~[01])*)+$/, 'must be a JSON pointer, such as /order/number');

export const EventTypePath = z.object({ type: TypeName });

export const EventTypeDefinition = z
  .strictObject({
    description: Description.nullable().default(null),
    example: z.unknown().optional().describe('The `data` of test events'),
    schema: JsonSchema.nullable()
      .default(null)
      .describe('A JSON Schema of `data`: draft-04 to 2020-12, or as in OpenAPI 3.0 and 3.1'),
    enforce: z.boolean().default(false).describe('Refuse events whose `data` breaks the schema'),
    tag_paths: z
      .array(TagPath)
      .max(MAX_TAGS)
      .default([])
      .describe('JSON pointers into `data`, whose values become tags'),
  })
  .refine(({ enforce, schema }) => !enforce || schema !== null, { path: ['enforce'], error: 'needs a schema' });
export type EventTypeDefinition = z.output<typeof EventTypeDefinition>;

export const EventTypeFilters = z.object(pageQuery);
export type EventTypeFilters = z.output<typeof EventTypeFilters>;

export const EventType = z
  .object({
    type: z.string(),
    description: z.string().nullable(),
    example: z.unknown(),
    schema: JsonSchema.nullable(),
    enforce: z.boolean(),
    tag_paths: z.array(z.string()),
    updated_at: Timestamp,
  })
  .meta({ id: 'EventType' });
export type EventType = z.output<typeof EventType>;
