import type { EndpointTls } from '#surehook/domain';
import { readFileSync } from 'node:fs';
import { createSecureContext, type SecureContext } from 'node:tls';

/** Presents the endpoint's certificate, and trusts its CA and the install's beside Node's own authorities. */
export function secureContextWith(installsCa: string | undefined, { cert, key, ca }: EndpointTls = {}): SecureContext {
  // An endpoint's owner may have been given only the CA that issued the server's certificate, and not the root.
  const secureContext = createSecureContext({ cert, key, allowPartialTrustChain: ca !== undefined });
  if (!installsCa && !ca) return secureContext;
  // The option `ca` would replace Node's authorities, and parsing those again blocks the process for about 40 ms.
  for (const pem of [nodesExtraAuthorities(), installsCa, ca]) if (pem) secureContext.context.addCACert(pem);
  return secureContext;
}

/** A context that is given an authority of its own no longer has those of `NODE_EXTRA_CA_CERTS`. */
function nodesExtraAuthorities(): Buffer | undefined {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return path ? readFileSync(path) : undefined;
  } catch {
    // Node has warned of it as it started, and goes on too.
    return undefined;
  }
}
