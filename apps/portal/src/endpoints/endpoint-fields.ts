import { refuseField } from '../api/client';
import { readList } from '../text/comma-list';
import type { Filled } from '../ui/form-dialog';

function headers(text: string): Record<string, string> {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const colon = line.indexOf(':');
      if (colon < 0) refuseField('headers', 'write each header as "Name: value", on a line of its own');
      return [line.slice(0, colon).trim(), line.slice(colon + 1).trim()];
    }),
  );
}

/** How the text of each field of the form becomes a value of the API. */
const READERS = {
  url: String,
  description: String,
  event_types: readList,
  api_versions: readList,
  channels: readList,
  notify_emails: readList,
  headers,
  payload: String,
  timeout: String,
  max_concurrency: Number,
  rate_limit: Number,
  ordering: String,
  signing: String,
  header_prefix: String,
  uid: String,
  status: String,
};

/** All that a pull endpoint has. */
export const PULL_FIELDS = ['description', 'event_types', 'api_versions', 'channels'];

const LEGACY_FIELDS = ['header', 'encoding', 'prefix'].map((part) => `legacy_signature.${part}`);

function legacySignature(form: Filled): object | null {
  const [header, encoding, prefix] = LEGACY_FIELDS.map(form.text);
  return header!.trim() ? { header: header!.trim(), encoding, prefix: prefix || undefined } : null;
}

const BATCH_FIELDS = ['batch.max_events', 'batch.max_wait'];

function batch(form: Filled): object | null {
  const [events, wait] = BATCH_FIELDS.map((name) => form.text(name).trim());
  if (events) return { max_events: Number(events), max_wait: wait || undefined };
  if (wait && form.isChanged('batch.max_wait')) refuseField('batch.max_events', 'give a size too, to have batches');
  return null;
}

/**
 * Only what the user changed, with null for what was emptied. An untouched field that was sent again would undo what
 * somebody else has saved since, and a URL would lose its credentials, which the API does not show.
 */
export function changedFields(form: Filled): Record<string, unknown> {
  const changes: Record<string, unknown> = {};
  for (const [name, read] of Object.entries(READERS)) {
    if (!form.isChanged(name)) continue;
    const text = form.text(name).trim();
    changes[name] = text || name === 'notify_emails' ? read(text) : null;
  }
  if (form.isTicked('remove_headers')) changes.headers ??= null;
  if (form.isChanged(...LEGACY_FIELDS)) changes.legacy_signature = legacySignature(form);
  if (form.isChanged(...BATCH_FIELDS)) changes.batch = batch(form);
  return changes;
}
