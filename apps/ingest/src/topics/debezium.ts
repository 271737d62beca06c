import { Invalid, jsonMembers, readJson } from '#surehook/domain';
import { isUtf8 } from 'node:buffer';
import type { InputRecord } from './input-record';
import { nameOf } from './json-pointer';

// Debezium's outbox router writes a row's payload, alone or in an envelope with other columns. By its converter, Kafka
// Connect then writes that as it is, as a quoted string or as base64, and may wrap it in {schema, payload}.

const CONNECT_TYPES = /^(struct|string|array|map|boolean|bytes|int(8|16|32|64)|float(32|64)?|double)$/;
const OPENS_DOCUMENT = /^\s*[{[]/;

interface ConnectSchema {
  type: string;
  name?: unknown;
  fields?: (ConnectSchema & { field?: unknown })[];
}

/** JSON text, with the schema that Connect gave for it, if it gave one. */
interface Described {
  json: string;
  schema?: ConnectSchema;
}

export interface DebeziumRow {
  /** The JSON text of the row's payload. */
  payload: string;
  /** The JSON text of the envelope, if the router was told to put other columns beside the payload. */
  envelope?: string;
}

export function debeziumRow({ value, headers }: InputRecord): DebeziumRow {
  if (value === null) return { payload: 'null' };
  const content = unwrap(readJson(value));
  const enveloped = payloadInEnvelope(content, 'eventType' in headers);
  return enveloped ? { payload: payloadOf(enveloped), envelope: content.json } : { payload: payloadOf(content) };
}

/** The router gives every row an `id` header, also one whose payload is null. */
export function isDebeziumRow({ headers }: InputRecord): boolean {
  return 'id' in headers || 'eventType' in headers;
}

/** The content of a key or a header. */
export function debeziumName(text: string): string | undefined {
  const found = parsed(text);
  if (!found) return text;
  const { json, schema } = unwrap(found);
  const name = nameOf(json);
  // Bytes with a name are a logical type, such as a decimal.
  const bytes = name && schema?.type === 'bytes' && !schema.name && fromBase64(name);
  return bytes ? bytes.toString(isUtf8(bytes) ? 'utf8' : 'hex') : name;
}

/** Only Connect's own wrapping: a payload may well have a `payload` or a `schema` of its own. */
function unwrap({ text, value }: { text: string; value: unknown }): Described {
  const { schema, payload } = Object(value) as { schema?: ConnectSchema | null; payload?: unknown };
  const isConnectSchema = schema === null || (typeof schema?.type === 'string' && CONNECT_TYPES.test(schema.type));
  const wrapped = isConnectSchema && payload !== undefined && Object.keys(value as object).length === 2;
  return wrapped
    ? { json: jsonMembers(text).get('payload')!.text, schema: schema ?? undefined }
    : { json: text.trim() };
}

/** The router's envelope has `payload` first, and then plain columns. A row's own payload can look just like that. */
function payloadInEnvelope({ json, schema }: Described, hasTypeHeader: boolean): Described | undefined {
  if (!/^{\s*"payload"/.test(json)) return undefined;
  const members = jsonMembers(json);
  const payload = members.get('payload')!.text;
  if (members.size < 2) return undefined;
  // The router names its envelope after the table's schema, and an expanded payload after its column.
  if (typeof schema?.name === 'string') {
    return /(^|\.)Value$/.test(schema.name) ? { json: payload, schema: schema.fields?.[0] } : undefined;
  }
  const carriesType = members.has('eventType') && !hasTypeHeader;
  // Connect writes no space after a colon, while Postgres prints a `jsonb` payload with one.
  const quotesDocument = json.startsWith('{"payload":"') && isDocument(decodedIfDocument(JSON.parse(payload)));
  return carriesType || quotesDocument ? { json: payload, schema: schema?.fields?.[0] } : undefined;
}

function payloadOf({ json, schema }: Described): string {
  if (!json.startsWith('"')) return json;
  const quoted: string = JSON.parse(json);
  if (schema?.type === 'bytes') {
    const bytes = fromBase64(quoted);
    if (!bytes) throw new Invalid('invalid_json', 'The payload is not base64, though its schema says bytes');
    return readJson(bytes).text;
  }
  const text = schema ? quoted : decodedIfDocument(quoted);
  // What opens like a document has to be one. Other text that is no JSON is itself the payload, a string.
  if (OPENS_DOCUMENT.test(text)) return readJson(Buffer.from(text)).text;
  return parsed(text) ? text : json;
}

/** With no schema, only their content tells a `bytea` column's base64 from a text column's words. */
function decodedIfDocument(quoted: string): string {
  const bytes = OPENS_DOCUMENT.test(quoted) ? undefined : fromBase64(quoted);
  return bytes && isUtf8(bytes) && isDocument(bytes.toString()) ? bytes.toString() : quoted;
}

function isDocument(text: string): boolean {
  return OPENS_DOCUMENT.test(text) && parsed(text) !== undefined;
}

function fromBase64(text: string): Buffer | undefined {
  const bytes = Buffer.from(text, 'base64');
  // Node skips whatever is no base64.
  return bytes.toString('base64') === text ? bytes : undefined;
}

function parsed(text: string): { text: string; value: unknown } | undefined {
  try {
    return { text, value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}
