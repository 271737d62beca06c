import type { EndpointTls } from '#surehook/domain';
import { LRUCache } from 'lru-cache';
import { hash } from 'node:crypto';
import type { SecureContext } from 'node:tls';
import { buildConnector } from 'undici';
import { secureContextWith } from './authorities';

/** An endpoint's own certificate and CA. A socket or TLS session that was opened with them serves nobody else. */
export interface TlsIdentity extends EndpointTls {
  /** Differs between endpoints, and changes with the certificate, key or CA. Key anything that is kept open by it. */
  id: string;
}

export function tlsIdentityOf(endpointId: string, tls: EndpointTls | undefined): TlsIdentity | undefined {
  return tls && { ...tls, id: hash('sha256', JSON.stringify([endpointId, tls]), 'base64') };
}

export interface TlsClient {
  secureContext: SecureContext;
  /** Each remembers the sessions that it has opened, to resume them. */
  connector: buildConnector.connector;
  connectorOfferingHttp2: buildConnector.connector;
}

/** One for each identity, since a resumed session skips both the client's certificate and the check of the server's. */
export class TlsClients {
  private readonly anonymous: TlsClient;
  private readonly byIdentity = new LRUCache<string, TlsClient>({ max: 1000 });

  constructor(private readonly installsCa?: string) {
    this.anonymous = this.create();
  }

  of(identity?: TlsIdentity): TlsClient {
    if (!identity) return this.anonymous;
    const client = this.byIdentity.get(identity.id) ?? this.create(identity);
    this.byIdentity.set(identity.id, client);
    return client;
  }

  private create(tls?: EndpointTls): TlsClient {
    const secureContext = secureContextWith(this.installsCa, tls);
    return {
      secureContext,
      connector: buildConnector({ secureContext, timeout: 0 }),
      connectorOfferingHttp2: buildConnector({ secureContext, timeout: 0, allowH2: true }),
    };
  }
}
