type Schema = Record<string, unknown>;

export interface SvixEventType {
  description: string;
  archived?: boolean;
  deprecated?: boolean;
  /** By version. */
  schemas?: Record<string, Schema> | null;
  featureFlag?: string | null;
  featureFlags?: string[] | null;
  groupName?: string | null;
}

/** What the catalog has no field for. It is kept in a type's metadata, under `svix`. */
export interface EventTypeExtras extends Pick<SvixEventType, 'featureFlag' | 'featureFlags' | 'groupName'> {
  /** The version that the type's `schema` is. */
  version?: string;
  olderSchemas?: Record<string, Schema>;
}

export interface EventTypeRequest {
  description: string | null;
  archived: boolean;
  deprecated: boolean;
  schema: Schema | null;
  example?: unknown;
  metadata: { svix: EventTypeExtras };
}

/**
 * The body of `PUT /v1/event-types/{type}`. The newest version becomes the schema, and its first example the example.
 * Svix takes an example that does not fit its schema; if the catalog refuses it, send the rest again.
 */
export function eventTypeFrom(type: SvixEventType): EventTypeRequest {
  const { description, archived = false, deprecated = false, featureFlag, featureFlags, groupName } = type;
  const versions = Object.entries(type.schemas ?? {}).sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
  const [version, schema = null] = versions.pop() ?? [];
  const olderSchemas = versions.length > 0 ? Object.fromEntries(versions) : undefined;
  return {
    description: description || null,
    archived,
    deprecated,
    schema,
    example: exampleIn(schema),
    metadata: { svix: { version, olderSchemas, featureFlag, featureFlags, groupName } },
  };
}

export function exampleIn(schema: unknown, index = 0): unknown {
  const examples = (schema as Schema | null)?.examples;
  return Array.isArray(examples) ? examples[index] : undefined;
}
