import {
  type Cidr,
  credentialsOf,
  DESCRIPTIONS,
  type DestinationDescription,
  type DestinationName,
  type EndpointSettings,
  type Feature,
  type FieldError,
  Invalid,
  prefixedHeaders,
  urlRefusal,
} from '#surehook/domain';
import type { OpenEndpoint, Rules } from './apply-change';
import type { EndpointRow } from './endpoint.entity';
import type { EndpointChange } from './endpoint.requests';
import { readAddress } from './pull-endpoints';

const USES: Record<Feature, (endpoint: OpenEndpoint) => unknown> = {
  batch: ({ row }) => row.batch,
  header_prefix: ({ row }) => row.header_prefix,
  headers: ({ row }) => row.header_names.length,
  legacy_signature: ({ row }) => row.legacy_signature,
  max_concurrency: ({ row }) => (row.max_concurrency ?? 16) !== 16,
  notify_emails: ({ row }) => row.notify_emails?.length,
  ordering: ({ row }) => (row.ordering ?? 'none') !== 'none',
  payload: ({ row }) => (row.payload ?? 'full') !== 'full',
  rate_limit: ({ row }) => row.rate_limit,
  signing: ({ row }) => (row.signing ?? 'hmac') !== 'hmac',
  timeout: ({ row }) => row.timeout_ms,
  tls: ({ secrets }) => secrets.tls,
  transformation: ({ row }) => row.transformation,
};

function describe(name: DestinationName): DestinationDescription {
  const description = DESCRIPTIONS[name];
  if (!description) throw Invalid.field('destination', `must be one of ${Object.keys(DESCRIPTIONS).join(', ')}`);
  return description;
}

const serverOf = (url: string): string => {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
};

/** Applies the fields that say where deliveries go, and under whose name. */
export function applyAddress(
  { row, secrets }: OpenEndpoint,
  { url, auth, destination = row.destination ?? 'http' }: Pick<EndpointChange, 'url' | 'auth' | 'destination'>,
  { allow, publicUrl }: Rules,
): void {
  const before: Partial<EndpointRow> = { ...row };
  const rule = describe(destination).url;
  if (before.destination && Boolean(rule) !== Boolean(describe(before.destination).url)) {
    throw Invalid.field('destination', `cannot change from ${before.destination} to ${destination}: add an endpoint`);
  }
  row.destination = destination;
  if (url !== undefined) {
    if (!rule) throw Invalid.field('url', `must be left out for a ${destination} endpoint`);
    [row.url, secrets.credentials] = splitCredentials(url, destination, rule, allow);
  } else if (!rule) row.url = readAddress(publicUrl, row.id);
  else if (destination !== before.destination) throw Invalid.field('url', 'is required');

  if (auth !== undefined) secrets.auth = auth ?? undefined;
  // Whoever may change the URL may not read the credentials, and could have them sent to a server of their own.
  else if (secrets.auth && serverOf(row.url) !== serverOf(before.url!)) {
    throw Invalid.field('auth', 'must be given again, or be null, when the URL moves to another server');
  }
  row.auth_type = secrets.auth?.type ?? null;
  row.has_credentials = secrets.credentials !== undefined;
}

function splitCredentials(
  text: string,
  destination: DestinationName,
  rule: NonNullable<DestinationDescription['url']>,
  allow: Cidr[],
): [url: string, credentials?: string] {
  const url = new URL(text);
  const refusal = urlRefusal(url, allow, rule.protocols);
  if (refusal) throw Invalid.field('url', refusal + otherDestination(url, rule), 'url_not_allowed');
  const flaw = rule.flaw?.(url);
  if (flaw) throw Invalid.field('url', flaw);
  const credentials = credentialsOf(url);
  if (credentials === undefined) return [text];
  if (!rule.credentials) throw Invalid.field('url', `must hold no credentials: ${destination} takes them in auth`);
  url.username = url.password = '';
  return [url.href, credentials];
}

/** A hint for someone who gave a broker's URL, and forgot its `destination`. */
function otherDestination({ protocol }: URL, { protocols }: { protocols: string[] }): string {
  if (protocols.includes(protocol)) return '';
  const [name] = Object.entries(DESCRIPTIONS).find(([, { url }]) => url?.protocols.includes(protocol)) ?? [];
  return name ? `, or destination must be ${name}` : '';
}

/** What the endpoint has that its destination does not take, or lacks that it needs. */
export function destinationErrors(endpoint: OpenEndpoint): FieldError[] {
  const { destination, options, auth_type } = endpoint.row;
  const description = describe(destination);
  const [needed, refused] = [`is required for ${destination}`, `cannot be used with destination ${destination}`];
  const errors: FieldError[] = [];
  for (const name of Object.keys(options ?? {})) {
    if (!(name in description.options)) errors.push({ path: `options.${name}`, message: refused });
  }
  for (const [name, need] of Object.entries(description.options)) {
    if (need === 'required' && !(options && name in options)) errors.push({ path: `options.${name}`, message: needed });
  }
  if (description.url?.credentials === 'required' && !endpoint.row.has_credentials && !endpoint.secrets.tls?.cert) {
    errors.push({ path: 'url', message: 'must hold a user and a password, unless tls has a client certificate' });
  }
  if (!auth_type && description.auth.required) errors.push({ path: 'auth', message: needed });
  if (auth_type && !description.auth.types.includes(auth_type)) {
    errors.push({ path: 'auth.type', message: `${auth_type} ${refused}` });
  }
  for (const path of description.refuses) if (USES[path](endpoint)) errors.push({ path, message: refused });
  return [...errors, ...(description.errors?.(settingsOf(endpoint)) ?? [])];
}

function settingsOf({ row, secrets }: OpenEndpoint): EndpointSettings {
  const signatures = [
    ...(row.legacy_signature ? [row.legacy_signature.header] : []),
    ...(row.header_prefix ? prefixedHeaders(row.header_prefix) : []),
  ];
  const headers = { ...secrets.headers, ...Object.fromEntries(signatures.map((name) => [name, 'signature'])) };
  return { url: new URL(row.url), ordering: row.ordering ?? 'none', headers };
}
