import {
  type Cidr,
  credentialsOf,
  type EndpointSecrets,
  type FieldError,
  Invalid,
  isCustomHeaderName,
  urlRefusal,
} from '#surehook/domain';
import { batchErrors } from './batch-setting';
import type { EndpointRow } from './endpoint.entity';
import type { EndpointChange } from './endpoint.requests';

/** An endpoint with its sealed part opened. */
export interface OpenEndpoint {
  row: EndpointRow;
  secrets: EndpointSecrets & {
    /** A hash of the request that created it, which held secrets too. */
    request?: string;
    /** The id of the keyed request that made the present secret. */
    rotation?: string;
  };
}

export interface Rules {
  allow: Cidr[];
  signatureHeader: string;
}

/** Sorts a change into the row and the secrets, and refuses one that leaves the endpoint unusable. */
export function applyChange({ row, secrets }: OpenEndpoint, change: EndpointChange, rules: Rules): void {
  const { url, headers, timeout, ...columns } = change;
  Object.assign(row, columns);
  if (timeout !== undefined) row.timeout_ms = timeout;
  if (url !== undefined) [row.url, secrets.credentials] = splitCredentials(url, rules.allow);
  if (headers !== undefined) secrets.headers = headers ?? undefined;
  row.header_names = Object.keys(secrets.headers ?? {});
  row.has_credentials = secrets.credentials !== undefined;

  const errors = [...headerErrors(row, rules.signatureHeader), ...batchErrors(row)];
  if (errors.length > 0) throw Invalid.fields(errors);
}

function splitCredentials(text: string, allow: Cidr[]): [url: string, credentials?: string] {
  const url = new URL(text);
  const refusal = urlRefusal(url, allow);
  if (refusal) throw Invalid.field('url', refusal, 'url_not_allowed');
  const credentials = credentialsOf(url);
  if (credentials === undefined) return [text];
  url.username = url.password = '';
  return [url.href, credentials];
}

function headerErrors(row: EndpointRow, signatureHeader: string): FieldError[] {
  const taken = [signatureHeader, ...(row.has_credentials ? ['authorization'] : [])];
  const legacy = row.legacy_signature ? [{ path: 'legacy_signature.header', name: row.legacy_signature.header }] : [];
  const custom = row.header_names.map((name) => ({ path: `headers.${name.slice(0, 128)}`, name }));
  return [...legacy, ...custom].flatMap(({ path, name }) => {
    const isFree = isCustomHeaderName(name, ...taken);
    taken.push(name);
    return isFree ? [] : [{ path, message: 'must be a valid header name that the webhook does not carry already' }];
  });
}
