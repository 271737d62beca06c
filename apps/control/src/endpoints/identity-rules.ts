import { type Cidr, DESCRIPTIONS, type FieldError, Invalid, urlRefusal, usesTls } from '#surehook/domain';
import type { OpenEndpoint } from './apply-change';
import type { EndpointChange } from './endpoint.requests';
import { readTls } from './read-tls';
import { changeSigning, signingErrors } from './signing-keys';

/** Applies the fields by which Surehook proves to the receiver who it is. */
export function applyIdentity(
  endpoint: OpenEndpoint,
  { signing, tls, auth }: Pick<EndpointChange, 'signing' | 'tls' | 'auth'>,
  allow: Cidr[],
): void {
  if (signing) changeSigning(endpoint, signing);
  if (tls !== undefined) {
    const read = tls && Object.keys(tls).length > 0 ? readTls(tls, Date.now()) : undefined;
    [endpoint.secrets.tls, endpoint.row.tls] = [read?.tls, read?.summary ?? null];
  }
  const refusal = auth?.type === 'oauth2' && urlRefusal(new URL(auth.token_url), allow);
  if (refusal) throw Invalid.field('auth.token_url', refusal, 'url_not_allowed');
}

export function identityErrors({ row, secrets: { tls, auth } }: OpenEndpoint): FieldError[] {
  const errors = signingErrors(row);
  const tokenUrl = auth?.type === 'oauth2' ? auth.token_url : undefined;
  if (tokenUrl && row.has_credentials) {
    errors.push({ path: 'auth', message: 'cannot be combined with a user and password in the URL' });
  }
  const secure = DESCRIPTIONS[row.destination]?.url?.protocols[0];
  if (tls && secure && ![row.url, tokenUrl].some((url) => url && usesTls(new URL(url).protocol))) {
    errors.push({ path: 'tls', message: `needs a URL that starts with ${secure}//` });
  }
  return errors;
}
