import { z } from 'zod';
import { rolesOf, type Operation } from './operation';
import { Problem } from './problem.filter';
import type { Route } from './routes';

export type JsonSchema = z.core.JSONSchema.JSONSchema;
type Content = Record<string, { schema: JsonSchema }>;

export interface OpenApiOperation {
  operationId: string;
  summary: string;
  description: string;
  tags: string[];
  parameters: { name: string; in: string; required: boolean; description?: string; schema: JsonSchema }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string };
  security: object[];
  paths: Record<string, Record<string, OpenApiOperation>>;
  components: { schemas: Record<string, JsonSchema>; securitySchemes: object };
}

const IDEMPOTENCY_KEY = {
  'Idempotency-Key': 'For 24 hours, the same key and body give the first answer again; another body, 409',
};

/** Built from the schemas that validate the requests. A schema with `.meta({ id })` becomes a named component. */
export function openApiDocument(routes: Route[]): OpenApiDocument {
  const schemas: Record<string, JsonSchema> = {};
  const paths: OpenApiDocument['paths'] = {};
  for (const { method, path, operation } of routes) {
    if (!operation) continue;
    const headers = method === 'POST' ? { ...IDEMPOTENCY_KEY, ...operation.headers } : operation.headers;
    (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {})[method.toLowerCase()] = describe(
      path,
      { ...operation, headers },
      schemas,
    );
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Surehook', version: '1' },
    security: [{ key: [] }],
    paths,
    components: { schemas, securitySchemes: { key: { type: 'http', scheme: 'bearer' } } },
  };
}

function describe(path: string, operation: Operation, named: Record<string, JsonSchema>): OpenApiOperation {
  const { id, summary, description, query, headers = {}, body, status = 200, answer, textAnswer } = operation;
  const content = (schema: z.ZodType, io: 'input' | 'output', type = 'application/json'): Content => ({
    [type]: { schema: toJsonSchema(schema, io, named) },
  });
  const text: JsonSchema = { type: 'string' };
  const answered = (): Content | undefined =>
    textAnswer ? { [textAnswer]: { schema: text } } : answer && content(answer, 'output');
  return {
    operationId: id,
    summary,
    description: [description, `Keys: ${rolesOf(operation).join(', ')}.`].filter(Boolean).join('\n\n'),
    tags: [path.split('/')[2]!],
    parameters: [
      ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name: name!, in: 'path', required: true, schema: text })),
      ...Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, field]) => {
        const { description, ...schema } = toJsonSchema(field, 'input', named);
        return { name, in: 'query', required: !field.safeParse(undefined).success, description, schema };
      }),
      ...Object.entries(headers).map(([name, description]) => ({
        name,
        in: 'header',
        required: false,
        description,
        schema: text,
      })),
    ],
    requestBody: body && { required: !body.safeParse({}).success, content: content(body, 'input') },
    responses: {
      ...Object.fromEntries(
        Object.entries({ [status]: summary, ...operation.otherStatuses }).map(([code, description]) => [
          code,
          { description, content: code === '204' ? undefined : answered() },
        ]),
      ),
      default: { description: 'A problem', content: content(Problem, 'output', 'application/problem+json') },
    },
  };
}

function toJsonSchema(schema: z.ZodType, io: 'input' | 'output', named: Record<string, JsonSchema>): JsonSchema {
  // Wrapped, so that a named schema at the root is referred to like any other.
  const converted = z.toJSONSchema(z.object({ value: schema }), {
    io,
    unrepresentable: 'any',
    override: ({ zodSchema, jsonSchema }) => {
      if (zodSchema._zod.def.type === 'date') Object.assign(jsonSchema, { type: 'string', format: 'date-time' });
      if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      delete jsonSchema.id;
    },
  });
  const { properties, $defs } = JSON.parse(JSON.stringify(converted).replaceAll('#/$defs/', '#/components/schemas/'));
  Object.assign(named, $defs);
  return properties.value;
}
