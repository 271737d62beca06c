import { Invalid, jsonMembers, jsonValue, readJson, TooLarge } from '#surehook/domain';
import type { OutboxHead } from '#surehook/topics';
import type { TopicSource } from '#surehook/sources';
import { binaryCloudEvent, cloudEventMode, structuredCloudEvent } from '../cloudevents/cloudevent';
import { type Draft, textOf, versionOf } from '../draft';
import { usableNames } from '../name-list';
import { debeziumRow } from './debezium';
import type { InputRecord } from './input-record';
import { jsonAt, nameOf } from './json-pointer';

/** `json` is what `{ field }` selectors point into. */
export type Decoding = Draft & { json?: string };

export const FORMATS: Record<TopicSource['format'], (record: InputRecord) => Decoding> = {
  surehook: (record) => (isBinaryCloudEvent(record) ? readBinaryCloudEvent(record) : readSurehook(record)),
  cloudevents: (record) => (isBinaryCloudEvent(record) ? readBinaryCloudEvent(record) : readStructured(record)),
  debezium: readDebezium,
  raw: ({ value }) => payloadOnly(readJson(value!).text),
};

export function isBinaryCloudEvent({ headers }: InputRecord): boolean {
  return cloudEventMode(headers['content-type']?.toString(), 'ce_specversion' in headers) === 'binary';
}

export function readOutboxRow({ value }: InputRecord, head: OutboxHead): Decoding {
  if (head.size !== undefined) {
    throw new TooLarge('data_too_large', `The row has ${head.size} bytes, and data may have at most 1 MiB`);
  }
  if (head.lacks) {
    const cause = 'the publication left it out, or it had another name or did not exist then';
    throw new Invalid('invalid_request', `The row came from the log without its column ${head.lacks}: ${cause}`);
  }
  const { tenant_id, type, id, created, api_version, subject, subject_version, traceparent } = head;
  return {
    fields: {
      tenant_id,
      type,
      created,
      api_version,
      subject: subject || null,
      subject_version: versionOf(subject_version),
      channels: usableNames(head.channels),
      tags: usableNames(head.tags),
    },
    data: jsonValue(readJson(value!).text),
    id: id ?? undefined,
    traceparent: traceparent ?? undefined,
  };
}

function payloadOnly(json: string): Decoding {
  return { fields: {}, data: jsonValue(json), json };
}

function readDebezium(record: InputRecord): Decoding {
  const { payload, envelope } = debeziumRow(record);
  if (envelope === undefined) return payloadOnly(payload);
  return { fields: { type: nameOf(jsonAt(envelope, '/eventType')) }, data: jsonValue(payload), json: envelope };
}

function readSurehook(record: InputRecord): Decoding {
  const { text, value } = readJson(record.value!);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new Invalid('invalid_request', 'The value must be a JSON object with tenant_id, type and data');
  }
  if ('specversion' in value) return { ...structuredCloudEvent(value, text), json: text };
  const members = jsonMembers(text);
  return { fields: { ...value }, data: members.get('data'), id: nameOf(members.get('id')?.text), json: text };
}

function readStructured(record: InputRecord): Decoding {
  const { text, value } = readJson(record.value!);
  return { ...structuredCloudEvent(value, text), json: text };
}

function readBinaryCloudEvent({ headers, value }: InputRecord): Decoding {
  const named = Object.entries(headers).filter(([name]) => name.startsWith('ce_'));
  const attributes = Object.fromEntries(named.map(([name, bytes]) => [name.slice(3), textOf(bytes, name)]));
  const draft = binaryCloudEvent(attributes, headers['content-type']?.toString(), value);
  return { ...draft, json: draft.data!.text };
}
