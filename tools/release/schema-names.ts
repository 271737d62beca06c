import type { Json } from '#surehook/testing';

/** A line for each field of a JSON Schema, with each type and fixed value that it can have. */
export function fieldNames(path: string, schema: Json, side: 'input' | 'output'): string[] {
  if (typeof schema !== 'object') return [];
  if (schema.$ref) return [`${path}: ${schema.$ref.split('/').at(-1)}`];
  const within = (suffix: string, inner: Json): string[] => fieldNames(path + suffix, inner, side);
  const values: unknown[] = schema.enum ?? ('const' in schema ? [schema.const] : []);
  const types: string[] = [schema.type ?? []].flat();
  const variants: Json[] = schema.anyOf ?? schema.oneOf ?? schema.allOf ?? [];
  return [
    ...(types.length + variants.length > 0 ? types : ['any']).map((type) => `${path}: ${type}`),
    ...values.map((value) => `${path} = ${value}`),
    ...variants.flatMap((variant) => within('', variant)),
    ...within('[]', schema.items),
    ...within('.*', schema.additionalProperties),
    ...(schema.propertyNames?.enum ?? []).map((name: string) => `${path}.${name}`),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => [
      ...within(`.${name}`, field),
      // To require what was optional breaks a caller as surely as to remove it.
      ...(side === 'input' && !schema.required?.includes(name) ? [`${path}.${name} is optional`] : []),
    ]),
  ];
}

/** The routes of an OpenAPI document, and all that they take and give. */
export function apiNames({ paths, components }: Json): string[] {
  const routes = Object.entries<Json>(paths).flatMap(([path, methods]) =>
    Object.entries<Json>(methods).flatMap(([method, operation]) =>
      operationNames(`route ${method.toUpperCase()} ${path}`, operation),
    ),
  );
  const answers = Object.entries(components.schemas).flatMap(([name, schema]) =>
    fieldNames(`schema ${name}`, schema, 'output'),
  );
  return [...routes, ...answers];
}

function operationNames(route: string, { operationId, parameters = [], requestBody, responses }: Json): string[] {
  const schemasOf = (message: Json): Json[] => Object.values<Json>(message?.content ?? {}).map(({ schema }) => schema);
  return [
    `${route} is ${operationId}`,
    ...parameters.flatMap(({ name, in: place, required, schema }: Json) => [
      ...fieldNames(`${route} ${place} ${name}`, schema, 'input'),
      ...(required ? [] : [`${route} ${place} ${name} is optional`]),
    ]),
    ...schemasOf(requestBody).flatMap((schema) => fieldNames(`${route} body`, schema, 'input')),
    ...Object.entries(responses).flatMap(([status, response]) => [
      ...(status === 'default' ? [] : [`${route} answers ${status}`]),
      ...schemasOf(response).flatMap((schema) => fieldNames(`${route} answer ${status}`, schema, 'output')),
    ]),
  ];
}
