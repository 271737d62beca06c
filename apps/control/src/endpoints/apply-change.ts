import {
  type Cidr,
  type EndpointSecrets,
  type FieldError,
  Invalid,
  isCustomHeaderName,
  prefixedHeaders,
} from '#surehook/domain';
import { batchErrors } from './batch-setting';
import { keptHeaders } from './custom-headers';
import { applyAddress, destinationErrors } from './destination-rules';
import type { EndpointRow } from './endpoint.entity';
import { type EndpointChange, MAX_HEADERS, type WithText } from './endpoint.requests';
import { applyIdentity, identityErrors } from './identity-rules';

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
  publicUrl: string;
}

/** Sorts a change into the row and the secrets, and refuses one that leaves the endpoint unusable. */
export function applyChange({ row, secrets }: OpenEndpoint, change: WithText<EndpointChange>, rules: Rules): void {
  const { url, destination, auth, signing, tls, headers, timeout, ...columns } = change;
  Object.assign(row, columns);
  if (timeout !== undefined) row.timeout_ms = timeout;
  applyAddress({ row, secrets }, { url, destination, auth }, rules);
  applyIdentity({ row, secrets }, { signing, tls, auth }, rules.allow);
  if (headers !== undefined) Object.assign(secrets, keptHeaders(headers));
  row.header_names = Object.keys(secrets.headers ?? {});

  const errors = [
    ...headerErrors(row, rules.signatureHeader),
    ...batchErrors(row),
    ...identityErrors({ row, secrets }),
    ...destinationErrors({ row, secrets }),
  ];
  if (errors.length > 0) throw Invalid.fields(errors);
}

function headerErrors(row: EndpointRow, signatureHeader: string): FieldError[] {
  if (row.header_names.length > MAX_HEADERS)
    return [{ path: 'headers', message: `must be at most ${MAX_HEADERS} headers` }];
  const prefixed = row.header_prefix ? prefixedHeaders(row.header_prefix) : [];
  const taken = [
    signatureHeader,
    ...prefixed,
    ...(row.has_credentials || row.auth_type === 'oauth2' ? ['authorization'] : []),
  ];
  const legacy = row.legacy_signature ? [{ path: 'legacy_signature.header', name: row.legacy_signature.header }] : [];
  const custom = row.header_names.map((name) => ({ path: `headers.${name.slice(0, 128)}`, name }));
  return [...legacy, ...custom].flatMap(({ path, name }) => {
    const isFree = isCustomHeaderName(name, ...taken);
    taken.push(name);
    return isFree ? [] : [{ path, message: 'must be a valid header name that the webhook does not carry already' }];
  });
}
