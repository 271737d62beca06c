import { jsonMembers, readJson } from '#surehook/domain';
import { nameOf } from './json-pointer';

// By its converter, Kafka Connect writes a value as it is, as a quoted string, or as either inside {schema, payload}.

const CONNECT_TYPES = /^(struct|string|array|map|boolean|bytes|int(8|16|32|64)|float(32|64)?|double)$/;

/** The JSON text of the outbox row's payload. */
export function debeziumPayload(value: Buffer): string {
  const json = unwrap(readJson(value));
  if (!json.startsWith('"')) return json;
  const quoted: string = JSON.parse(json);
  // What opens like a document has to be one. Other text that is no JSON is itself the payload, a string.
  if (/^\s*[{[]/.test(quoted)) return readJson(Buffer.from(quoted)).text;
  return parsed(quoted) ? quoted : json;
}

/** The content of a key or a header. */
export function debeziumName(text: string): string | undefined {
  const json = parsed(text);
  return json ? nameOf(unwrap(json)) : text;
}

/** Only Connect's own envelope: a payload may well have a `payload` or a `schema` of its own. */
function unwrap({ text, value }: { text: string; value: unknown }): string {
  const { schema, payload } = Object(value) as { schema?: { type?: unknown } | null; payload?: unknown };
  const isConnectSchema = schema === null || (typeof schema?.type === 'string' && CONNECT_TYPES.test(schema.type));
  const wrapped = isConnectSchema && payload !== undefined && Object.keys(value as object).length === 2;
  return wrapped ? jsonMembers(text).get('payload')!.text : text.trim();
}

function parsed(text: string): { text: string; value: unknown } | undefined {
  try {
    return { text, value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}
