// OpenAPI 3.0, draft-04 and the tools that grew up with them spell some rules in ways that Ajv refuses.

export type Rules = Record<string, unknown>;

/** Our own keyword: `null` fits, whatever else stands beside it. */
export const OR_NULL = 'surehook:orNull';

/** Their members are named by the user, so one that is called `nullable` or `id` is no keyword. */
const NAMED_SCHEMAS = new Set([
  ...['properties', 'patternProperties', 'dependencies', 'dependentSchemas'],
  ...['definitions', '$defs', 'schemas'],
]);
const NOT_SCHEMAS = new Set(['const', 'enum', 'default', 'example', 'examples', 'dependentRequired', 'discriminator']);
/** Tools write `null` for those of these that are not given. */
const ANNOTATIONS = ['title', 'description', 'format', 'deprecated', 'readOnly', 'writeOnly'];

const isObject = (value: unknown): value is Rules => typeof value === 'object' && value !== null;

/** A schema and all those in it, parents first. That includes unknown keywords, as a `$ref` may lead into `components`. */
export function schemasIn(schema: unknown): Rules[] {
  if (Array.isArray(schema)) return schema.flatMap(schemasIn);
  if (!isObject(schema)) return [];
  const inner = Object.entries(schema).flatMap(([keyword, value]) => {
    if (NOT_SCHEMAS.has(keyword)) return [];
    return schemasIn(NAMED_SCHEMAS.has(keyword) && isObject(value) ? Object.values(value) : value);
  });
  return [schema, ...inner];
}

/** Changes what `schemasIn` gave. No schema moves, so every `$ref` still finds its target. */
export function respell(schemas: Rules[]): void {
  for (const rules of schemas) {
    for (const keyword of ANNOTATIONS) if (rules[keyword] === null) delete rules[keyword];
    // OpenAPI names its examples, where JSON Schema lists them.
    delete rules.examples;
    respellNullable(rules);
    respellBound(rules, 'exclusiveMinimum', 'minimum');
    respellBound(rules, 'exclusiveMaximum', 'maximum');
    respellRequired(rules);
    // Two names of one value in a C# enum.
    if (Array.isArray(rules.enum)) rules.enum = [...new Set(rules.enum)];
  }
  respellIds(schemas);
}

/** Ajv's own `nullable` needs a `type` beside it, and does not reach past `allOf`, `$ref` or `enum`. */
function respellNullable(rules: Rules): void {
  const nullable = rules.nullable === true || rules['x-nullable'] === true;
  if (typeof rules.nullable === 'boolean') delete rules.nullable;
  if (!nullable) return;
  rules[OR_NULL] = true;
  if (rules.type !== undefined) rules.type = [...new Set([rules.type, 'null'].flat())];
}

/** Before draft-06, `exclusiveMinimum` was a flag on `minimum`. */
function respellBound(rules: Rules, exclusive: string, inclusive: string): void {
  if (typeof rules[exclusive] !== 'boolean') return;
  if (rules[exclusive] && inclusive in rules) rules[exclusive] = rules[inclusive];
  else delete rules[exclusive];
}

/** Before draft-04, `required` was a flag on the property. */
function respellRequired(rules: Rules): void {
  if (typeof rules.required === 'boolean') delete rules.required;
  const { properties, required = [] } = rules;
  if (!isObject(properties) || !Array.isArray(required)) return;
  const flagged = Object.keys(properties).filter((name) => (properties[name] as Rules | null)?.required === true);
  if (required.length + flagged.length > 0) rules.required = [...new Set([...required, ...flagged])];
}

/**
 * Draft-04's `id` is `$id`. Generators also write one on every property as a mere label, and repeat the `$id` of a
 * type that they use twice. An id moves the base of each `$ref` below it, so only those that are needed stay.
 */
function respellIds(schemas: Rules[]): void {
  const refs = schemas.flatMap(({ $ref }) => (typeof $ref === 'string' ? $ref : []));
  const targets = refs.filter((ref) => !ref.startsWith('#/'));
  const isNamed = (id: string): boolean =>
    targets.some((target) => target === id || (target[0] !== '#' && id.endsWith(target.split('#')[0]!)));
  const seen = new Set<string>();
  for (const rules of schemas) {
    if (typeof rules.id === 'string') {
      if (rules === schemas[0] ? targets.length > 0 : isNamed(rules.id)) rules.$id ??= rules.id;
      delete rules.id;
    }
    if (typeof rules.$id !== 'string') continue;
    const text = JSON.stringify(rules);
    const isLabel = rules.$id.startsWith('#/') && !refs.includes(rules.$id);
    if (isLabel || seen.has(text)) delete rules.$id;
    seen.add(text);
  }
}
