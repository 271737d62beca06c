import { Invalid, readJson, Refusal } from '#surehook/domain';
import type { TopicSource } from '#surehook/sources';
import type { InputRecord } from '../topics/input-record';
import { nameOf } from '../topics/json-pointer';
import { SELECTED_FIELDS, selectorOf } from '../topics/select';
import type { Decoded } from './decoder';
import { type Frame, frameOf, type Part } from './frame';
import type { Decoders } from './registry';

// Turns a framed key or value into what a producer of plain JSON would have written, so that every format reads it.

/** The schemas that reading these records takes. A key that no selector uses is never decoded. */
export function schemasOf(records: InputRecord[], source: TopicSource): string[] {
  const parts: Part[] = keyUses(source).length > 0 ? ['key', 'value'] : ['value'];
  return records.flatMap((record) => parts.flatMap((part) => frameOf(record, part)?.schema ?? []));
}

export function withPlainKey(record: InputRecord, source: TopicSource, decoders: Decoders): InputRecord {
  const frame = frameOf(record, 'key');
  if (!frame || keyUses(source).length === 0) return record;
  try {
    const decoded = decode(frame, 'key', decoders);
    if (source.format === 'debezium') return { ...record, key: asConnectWrites(decoded) };
    const name = nameOf(readJson(decoded.json).text.trim());
    return { ...record, key: name === undefined ? null : Buffer.from(name) };
  } catch (error) {
    if (needsKeyText(source)) throw error;
    return record;
  }
}

export function withPlainValue(record: InputRecord, source: TopicSource, decoders: Decoders): InputRecord {
  const frame = frameOf(record, 'value');
  if (!frame) return record;
  const decoded = decode(frame, 'value', decoders);
  return { ...record, value: source.format === 'debezium' ? asConnectWrites(decoded) : decoded.json };
}

/** For a record that could not be read with no registry: the cure, if a frame is the likely cause. */
export function lackOfRegistry(record: InputRecord, source: TopicSource): Invalid | undefined {
  const part = frameOf(record, 'value') ? 'value' : frameOf(record, 'key') && needsKeyText(source) && 'key';
  if (!part) return undefined;
  const cure = 'give its topic a schema_registry in the sources file, and retry it';
  return new Invalid('no_schema_registry', `The ${part} is framed for a Schema Registry: ${cure}`);
}

function keyUses(source: TopicSource): { field: string; key: true | string }[] {
  return SELECTED_FIELDS.flatMap((field) => {
    const selector = selectorOf(source, field);
    return typeof selector === 'object' && 'key' in selector ? [{ field, key: selector.key }] : [];
  });
}

/** Any bytes can be an id, and one binary UUID in 256 starts like a frame. */
function needsKeyText(source: TopicSource): boolean {
  return keyUses(source).some(({ field, key }) => field !== 'id' || key !== true);
}

function decode({ schema, body }: Frame, part: Part, decoders: Decoders): Decoded {
  const decoder = decoders.get(schema)!;
  if (decoder instanceof Invalid) throw new Invalid(decoder.code, `The ${part} cannot be read. ${decoder.message}`);
  try {
    return decoder(body);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Invalid('invalid_record', `The ${part} does not fit schemas/${schema}: ${(error as Error).message}`);
  }
}

/** As Kafka Connect's JSON converter would have written it. */
function asConnectWrites({ json, connectSchema }: Decoded): Buffer {
  return connectSchema ? Buffer.from(`{"schema":${JSON.stringify(connectSchema)},"payload":${json}}`) : json;
}
