import { Invalid, jsonValue, Refusal, TenantId, TooLarge } from '#surehook/domain';
import { MAX_EXPANDED_RECORD_BYTES, OVERSIZE_HEADER } from '#surehook/kafka';
import type { TopicSource } from '#surehook/sources';
import type { EventInput } from '../accept/event-input';
import { checkDraft } from '../draft';
import type { Decoders } from '../registry/registry';
import { lackOfRegistry, withPlainKey, withPlainValue } from '../registry/unframe';
import { hashOf } from '../usable-id';
import { isDebeziumRow } from './debezium';
import { FORMATS, isBinaryCloudEvent, type Decoding, readOutboxRow } from './formats';
import { type InputRecord, outboxHeadOf } from './input-record';
import { jsonAt } from './json-pointer';
import { describeSelector, select, selectList, selectorOf } from './select';
import { withoutSpringQuotes } from './spring';
import { isLeftOut, SKIPPED, type Skipped } from './where';

/** Why a record is no event. The tenant is given wherever it could be read, so that erasing it erases the record. */
export interface Fault {
  refusal: Refusal;
  tenantId?: string;
}

/** A tombstone only serves compaction. An event with no data looks like one, but has its headers. */
export function isTombstone(record: InputRecord, source: TopicSource): boolean {
  if (record.value !== null) return false;
  return !isBinaryCloudEvent(record) && !(source.format === 'debezium' && isDebeziumRow(record));
}

/** Never throws: whatever a record holds, its partition goes on. A source with a registry gives `decoders`. */
export function readInput(
  written: InputRecord,
  source: TopicSource,
  decoders?: Decoders,
): EventInput | Fault | Skipped {
  let record = withoutSpringQuotes(written);
  let tenant: unknown = record.headers.ce_tenantid?.toString();
  try {
    refuseOversize(record);
    const head = source.format === 'surehook' ? outboxHeadOf(record) : undefined;
    if (decoders) record = withPlainKey(record, source, decoders);
    tenant = select(source, 'tenant_id', record) ?? head?.tenant_id ?? tenant;
    if (decoders) record = withPlainValue(record, source, decoders);
    if (isLeftOut(record, source)) return SKIPPED;
    const reading = head ? readOutboxRow(record, head) : FORMATS[source.format](record);
    tenant = select(source, 'tenant_id', record, reading.json) ?? reading.fields.tenant_id;
    applySelectors(reading, source, record);
    reading.traceparent ??= record.headers.traceparent?.toString();
    const input = checkDraft(reading);
    input.id ??= `evt_${hashOf([record.topic, record.partition, record.offset, record.timestamp], written.value ?? '')}`;
    input.topic = record.topic;
    input.outbox = head?.outbox;
    return input;
  } catch (error) {
    const refusal = error instanceof Refusal ? error : new Invalid('invalid_record', (error as Error).message);
    return {
      refusal: (!decoders && lackOfRegistry(written, source)) || refusal,
      tenantId: TenantId.safeParse(tenant).data,
    };
  }
}

function refuseOversize({ headers }: InputRecord): void {
  const size = headers[OVERSIZE_HEADER];
  if (!size) return;
  const limit = `${MAX_EXPANDED_RECORD_BYTES / 2 ** 20} MiB`;
  throw new TooLarge('data_too_large', `The record expands to ${size} bytes, and may have at most ${limit}`);
}

/** A selector comes before what the format says, which stands where the selector finds nothing. */
function applySelectors(reading: Decoding, source: TopicSource, record: InputRecord): void {
  for (const field of ['tenant_id', 'type', 'subject'] as const) {
    const selector = selectorOf(source, field);
    if (selector === undefined) continue;
    const found = select(source, field, record, reading.json) ?? reading.fields[field];
    if (found == null && field !== 'subject' && typeof selector === 'object') {
      throw Invalid.field(field, `is required, and the record has no ${describeSelector(selector)}`);
    }
    reading.fields[field] = found;
  }
  for (const field of ['channels', 'tags'] as const) {
    if (source[field]) reading.fields[field] = selectList(source, field, record, reading.json) ?? reading.fields[field];
  }
  const id = select(source, 'id', record, reading.json);
  if (id !== undefined) Object.assign(reading, { id, source: undefined });
  if (source.data) {
    // Never the whole value in its place: that is what the customer must not see.
    const part = jsonAt(reading.json ?? reading.data!.text, source.data.field);
    if (part === undefined)
      throw Invalid.field('data', `is required, and the record has no field ${source.data.field}`);
    reading.data = jsonValue(part);
  }
}
