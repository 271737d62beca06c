import type { Endpoint } from '../api/types';

const list = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

function headers(text: string): Record<string, string> {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const colon = line.indexOf(':');
      if (colon < 0) throw new Error('Write each header as "Name: value", on a line of its own.');
      return [line.slice(0, colon).trim(), line.slice(colon + 1).trim()];
    }),
  );
}

/** How the text of each field of the form becomes a value of the API. */
const READERS = {
  tenant_id: String,
  url: String,
  description: String,
  event_types: list,
  notify_emails: list,
  headers,
  payload: String,
  timeout: String,
  max_concurrency: Number,
  rate_limit: Number,
};

export type FieldName = keyof typeof READERS;

/** What a field holds when the form opens. The values of headers are never sent back, so that field starts empty. */
export function initialText(endpoint: Endpoint | undefined, name: FieldName): string {
  const value = name === 'headers' ? undefined : endpoint?.[name];
  return Array.isArray(value) ? value.join(', ') : String(value ?? '');
}

/**
 * Only what was changed, with null for what was emptied. Sending an untouched URL again would drop its credentials,
 * which the API does not show.
 */
export function changedFields(form: FormData, endpoint?: Endpoint): Record<string, unknown> {
  const changes: Record<string, unknown> = form.has('remove_headers') ? { headers: null } : {};
  for (const name of Object.keys(READERS) as FieldName[]) {
    const text = form.get(name)?.toString().trim();
    if (text !== undefined && text !== initialText(endpoint, name))
      changes[name] = text || name === 'notify_emails' ? READERS[name](text) : null;
  }
  return changes;
}
