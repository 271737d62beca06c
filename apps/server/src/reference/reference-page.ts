import type { JsonSchema, OpenApiDocument, OpenApiOperation } from '#surehook/http';
import { Html, html, prose } from './html';
import { fieldsOf, fieldTable, typeOf } from './schema-html';
import { STYLE } from './style';

type Listed = OpenApiOperation & { method: string; path: string };
type Schemas = OpenApiDocument['components']['schemas'];

const INTRODUCTION = `Send a key as \`Authorization: Bearer KEY\`. The admin key names the tenant as \`tenant_id\` wherever an id
  alone does not; every other key implies its own. Times are RFC 3339, and durations are written \`250ms\`, \`15s\`, \`5m\`,
  \`8h\` or \`30d\`. An unknown field or parameter is refused.`;

// Apart from the page's template, where a formatter's line breaks would change the hash that the policy allows.
const STYLE_ELEMENT = new Html(`<style>${STYLE}</style>`);

/** The whole reference as one page, with no script and nothing to fetch. */
export function referencePage({ paths, components: { schemas } }: OpenApiDocument): string {
  const operations = Object.entries(paths)
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({ ...operation, method, path })),
    );
  const groups = [...new Set(operations.flatMap(({ tags }) => tags))].map((tag) => ({
    title: tag.replaceAll('-', ' '),
    members: operations.filter(({ tags }) => tags.includes(tag)),
  }));
  const links = groups.map(({ title, members }) => [
    html`<h2>${title}</h2>`,
    members.map(({ operationId, summary }) => html`<a href="#${operationId}">${summary}</a>`),
  ]);
  const sections = groups.map(({ title, members }) => [
    html`<h2>${title}</h2>`,
    members.map((each) => operationSection(each, schemas)),
  ]);
  const named = Object.keys(schemas)
    .sort()
    .map((name) => schemaSection(name, schemas[name]!));
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Surehook API</title>
        ${STYLE_ELEMENT}
      </head>
      <body>
        <nav>${links}</nav>
        <main>
          <h1>Surehook API</h1>
          <p>${prose(INTRODUCTION)}</p>
          <p>
            Each error is a <a href="#schema-Problem">Problem</a>. This page is made from
            <a href="openapi.json">openapi.json</a>.
          </p>
          ${sections}
          <h2>Schemas</h2>
          ${named}
        </main>
      </body>
    </html>`.markup;
}

function operationSection(operation: Listed, schemas: Schemas): Html {
  const { operationId, summary, method, path, description, parameters, requestBody, responses } = operation;
  const given = (place: string, title: string): Html | false => {
    const fields = parameters
      .filter((parameter) => parameter.in === place)
      .map(({ name, required, description, schema }) => ({ name, required, schema: { ...schema, description } }));
    return (
      fields.length > 0 &&
      html`<h4>${title}</h4>
        ${fieldTable(fields)}`
    );
  };
  const body = requestBody?.content['application/json']?.schema;
  const answers = Object.entries(responses)
    .filter(([status]) => status !== 'default')
    .map(([status, { content }]) => {
      const schema = content?.['application/json']?.schema;
      return html`<h4>Answer: ${status} ${schema?.$ref && typeOf(schema)}</h4>
        ${schema && fieldTable(fieldsOf(schema))}`;
    });
  return html`<section id="${operationId}">
    <h3>${summary}</h3>
    <p class="route"><b class="${method}">${method.toUpperCase()}</b> ${path}</p>
    ${description.split('\n\n').map((paragraph) => html`<p>${prose(paragraph)}</p>`)} ${given('query', 'Query')}
    ${given('header', 'Headers')}
    ${
      body &&
      html`<h4>Body</h4>
        ${fieldTable(fieldsOf(schemas[body.$ref?.split('/').at(-1) ?? ''] ?? body))}`
    }
    ${answers}
  </section>`;
}

function schemaSection(name: string, schema: JsonSchema): Html {
  return html`<section id="schema-${name}">
    <h3>${name}</h3>
    ${fieldTable(fieldsOf(schema))}
  </section>`;
}
