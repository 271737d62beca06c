import { Invalid, jsonMembers, type JsonPart, jsonValue, Moment, readJson, validate } from '#surehook/domain';
import { z } from 'zod';
import { type Draft, textOf, versionOf } from '../draft';
import { usableNames } from '../name-list';

// The CloudEvents SDK parses `data`, which would change its bytes.

const required = z.string().min(1, 'must not be empty');
const extension = z.union([z.string(), z.int().transform(String)], 'must be text').nullish();
// The specification has no lists, but the JSON format lets a producer write one.
const list = z.unknown().transform(usableNames).optional();

const Attributes = z.object({
  specversion: z.literal('1.0', 'must be 1.0'),
  id: required,
  source: required,
  type: required,
  subject: z.string().nullish(),
  time: Moment.transform((time) => time.toISOString()).nullish(),
  datacontenttype: z.string().nullish(),
  tenantid: extension,
  apiversion: extension,
  subjectversion: extension,
  channels: list,
  tags: list,
  traceparent: extension,
  data_base64: z.base64('must be base64').nullish(),
});

export type CloudEventMode = 'binary' | 'structured' | 'batch';

/** By the rule that the HTTP and Kafka bindings share: the content type first, then the headers. */
export function cloudEventMode(contentType: string | undefined, hasSpecVersion: boolean): CloudEventMode | undefined {
  if (contentType && /^application\/cloudevents/i.test(contentType)) {
    return /^application\/cloudevents-batch/i.test(contentType) ? 'batch' : 'structured';
  }
  return hasSpecVersion ? 'binary' : undefined;
}

/** `text` is the JSON that gave `value`. */
export function structuredCloudEvent(value: unknown, text: string): Draft {
  const attributes = validate(Attributes, value);
  const { data_base64, datacontenttype } = attributes;
  const data = data_base64
    ? dataOf(Buffer.from(data_base64, 'base64'), datacontenttype)
    : jsonMembers(text).get('data');
  return draftOf(attributes, data);
}

/** `headers` are decoded, and named without their prefix. */
export function binaryCloudEvent(headers: Record<string, string>, contentType?: string, body?: Buffer | null): Draft {
  return draftOf(validate(Attributes, headers), body?.length ? dataOf(body, contentType) : undefined);
}

/** A webhook's `data` is JSON, so text travels as a JSON string. */
function dataOf(bytes: Buffer, contentType: string | null | undefined): JsonPart {
  if (/^text\/(?!json)|[/+]xml\b/i.test(contentType ?? '')) return jsonValue(JSON.stringify(textOf(bytes, 'data')));
  try {
    return jsonValue(readJson(bytes).text);
  } catch (error) {
    throw Invalid.field(
      'data',
      `must be JSON, or have a text content type. ${(error as Error).message}`,
      'invalid_json',
    );
  }
}

function draftOf(attributes: z.output<typeof Attributes>, data: JsonPart | undefined): Draft {
  const { id, source, type, subject, time, tenantid, apiversion, subjectversion, traceparent } = attributes;
  return {
    fields: {
      tenant_id: tenantid,
      type,
      created: time,
      api_version: apiversion,
      subject,
      subject_version: versionOf(subjectversion),
      channels: attributes.channels,
      tags: attributes.tags,
    },
    data: data ?? jsonValue('null'),
    id,
    source,
    traceparent: traceparent ?? undefined,
  };
}
