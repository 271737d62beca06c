import { type Changes, changesBetween, hiddenChangesBetween } from '#surehook/ledger';
import type { OpenEndpoint } from './apply-change';
import { type EndpointWithHealth, presentEndpoint } from './endpoint.answers';

type Secrets = OpenEndpoint['secrets'];

/** An entry has the ids and the time already, and nobody sets the health. */
const NO_SETTINGS = { id: null, tenant_id: null, health: null, created_at: null, updated_at: null };
/** Notes that are sealed with the secrets. */
const NO_SECRETS = { request: null, rotation: null, readable_headers: null };

/** What the activity log shows of an endpoint: what the API shows, so a new field is covered and a sealed one is not. */
export function settingsOf(row: EndpointWithHealth): object | null {
  // The filter and the metadata stay text, in which numbers keep every digit.
  return row.deleted_at
    ? null
    : { ...presentEndpoint(row), filter: row.filter, metadata: row.metadata, ...NO_SETTINGS };
}

export function secretChanges(before: Secrets | null, after: Secrets): Changes {
  const { previous, ...changes } = hiddenChangesBetween(before && partsOf(before), partsOf(after));
  return { ...changes, ...(previous && changesBetween(overlapOf(before), overlapOf(after))) };
}

/** `tls` itself is among the settings, which show whose certificate it is. */
function partsOf({ tls, ...secrets }: Secrets): object {
  return { ...secrets, ...NO_SECRETS, 'tls.cert': tls?.cert, 'tls.key': tls?.key, 'tls.ca': tls?.ca };
}

function overlapOf(secrets: Secrets | null): object {
  return { previous_expires_at: secrets?.previous && new Date(secrets.previous.until) };
}
