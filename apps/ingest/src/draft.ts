import { Invalid, type JsonPart, validate } from '#surehook/domain';
import { isUtf8 } from 'node:buffer';
import type { EventInput } from './accept/event-input';
import { NewEvent, toInput } from './publish/event-schema';
import { usableId } from './usable-id';

/** What a record or a CloudEvent says of its event, before any of it is checked. */
export interface Draft {
  /** Named as in `POST /v1/events`. */
  fields: Record<string, unknown>;
  data: JsonPart | undefined;
  /** In any form. */
  id?: string;
  /** A CloudEvent's source, within which its id is unique. */
  source?: string;
  traceparent?: string;
}

/** Holds a draft to the rules of `POST /v1/events`, but for the form of its id. */
export function checkDraft({ fields, data, id, source, traceparent }: Draft): EventInput {
  if (source !== undefined && fields.tenant_id == null) throw Invalid.field('tenantid', 'is required');
  const input = toInput(validate(NewEvent, { ...fields, id: undefined, original_id: undefined, data }), data!);
  input.traceparent = traceparent;
  return id ? Object.assign(input, usableId(id, source)) : input;
}

export function textOf(bytes: Buffer, path: string): string {
  if (!isUtf8(bytes)) throw Invalid.field(path, 'is not text in UTF-8');
  return bytes.toString();
}

/** A `subject_version` that travelled as text. What is no whole number stays as it is, to be refused. */
export function versionOf(text: string | null | undefined): unknown {
  return text && /^-?\d{1,100}$/.test(text) ? Number(text) : text;
}
