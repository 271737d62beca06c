import { OperatorError } from '#surehook/runtime';
import type { components } from '#surehook/sdk';

type Endpoint = components['schemas']['Endpoint'];
type Change = components['schemas']['EndpointChange'];

export interface IdentityFlags {
  signing?: Endpoint['signing'];
  /** Each is the text of a file. */
  tlsCert?: string;
  tlsKey?: string;
  tlsCa?: string;
  /** False removes what is saved. */
  tls?: boolean;
}

/** The API replaces `tls` as a whole and never shows it, so a `present` part that no flag gives again would be lost. */
export function tlsOf(flags: IdentityFlags, present?: Endpoint['tls']): Change['tls'] {
  const { tlsCert: cert, tlsKey: key, tlsCa: ca } = flags;
  if ((cert ?? key ?? ca) === undefined) return flags.tls === false ? null : undefined;
  const lost =
    (present?.expires_at && !cert && '--tls-cert and --tls-key') || (present?.ca_expires_at && !ca && '--tls-ca');
  if (lost && flags.tls !== false) {
    throw new OperatorError(`This replaces all of its certificates. Give ${lost} again, or add --no-tls to drop that`);
  }
  return { cert, key, ca };
}
