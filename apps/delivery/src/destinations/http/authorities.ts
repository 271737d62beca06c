import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';

/** Whom to trust, given a private CA. A list replaces Node's own, which includes the file in `NODE_EXTRA_CA_CERTS`. */
export function authoritiesWith(ca: string): (string | Buffer)[] {
  return [...rootCertificates, ...nodesExtraAuthorities(), ca];
}

function nodesExtraAuthorities(): Buffer[] {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return path ? [readFileSync(path)] : [];
  } catch {
    // Node has warned of it as it started, and goes on too.
    return [];
  }
}
