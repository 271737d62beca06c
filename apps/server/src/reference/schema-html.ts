import type { JsonSchema } from '#surehook/http';
import { type Html, html, prose } from './html';

export interface Field {
  name: string;
  schema: JsonSchema;
  required: boolean;
}

const either = (choices: Html[]): Html => html`${choices.map((choice, at) => [at > 0 && ' or ', choice])}`;

/** A type in a few words, with a link to each named schema. */
export function typeOf(schema: JsonSchema): Html {
  const name = schema.$ref?.split('/').at(-1);
  if (name) return html`<a href="#schema-${name}">${name}</a>`;
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return either(choices.map(typeOf));
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return either(values.map((value) => html`<code>${String(value)}</code>`));
  if (schema.type === 'array') return html`list of ${typeOf(schema.items as JsonSchema)}`;
  return html`${schema.format === 'date-time' ? 'time' : [schema.type ?? 'any JSON'].flat().join(' or ')}`;
}

/** The fields of an object, and under dotted names those of the unnamed objects in it. */
export function fieldsOf(schema: JsonSchema, prefix = ''): Field[] {
  const inner = (schema.anyOf ?? []).flatMap((choice) => fieldsOf(choice, prefix));
  const items = schema.type === 'array' ? fieldsOf(schema.items as JsonSchema, prefix.replace(/\.$/, '[].')) : [];
  const own = Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>).flatMap(([name, field]) => [
    { name: prefix + name, schema: field, required: schema.required?.includes(name) ?? false },
    ...fieldsOf(field, `${prefix}${name}.`),
  ]);
  return [...own, ...inner, ...items];
}

function notesOn(schema: JsonSchema): string {
  const { minimum, maximum, maxLength, maxItems } = schema.anyOf?.[0] ?? schema;
  return [
    schema.description?.replace(/\.$/, ''),
    maximum !== undefined && minimum !== undefined && `From ${minimum} to ${maximum}`,
    maxLength !== undefined && `At most ${maxLength} characters`,
    maxItems !== undefined && `At most ${maxItems} items`,
    schema.default !== undefined && `Default: \`${schema.default}\``,
  ]
    .filter(Boolean)
    .join('. ');
}

export function fieldTable(fields: Field[]): Html {
  const rows = fields.map(
    ({ name, schema, required }) =>
      html`<tr>
        <th scope="row"><code>${name}</code>${!required && html`<small>optional</small>`}</th>
        <td>${typeOf(schema)}</td>
        <td>${prose(notesOn(schema))}</td>
      </tr>`,
  );
  return html`${
    rows.length > 0 &&
    html`<table>
      ${rows}
    </table>`
  }`;
}
