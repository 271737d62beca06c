import { Injectable } from '@nestjs/common';
import { newUlid, Settings } from '#surehook/runtime';
import { jwtVerify, SignJWT } from 'jose';
import { AdminKeys } from './admin-keys';
import type { Caller } from './caller';
import { Credentials, type LinkTerms } from './credentials';

export interface PortalLink {
  url: string;
  token: string;
  expires_at: Date;
}

export interface Grant {
  role: 'tenant' | 'read' | 'notice';
  lifetimeMs: number;
  actor?: string;
  /** The one endpoint that a notice's link is for. The link opens its page. */
  endpointId?: string;
}

/** Links from release 0.1.0 have no `epoch`, and no id. */
type Claims = Omit<Grant, 'lifetimeMs'> & Partial<LinkTerms> & { sub: string };

/** Portal tokens are signed, not stored. Each holds its tenant's terms, and ends when those change. */
@Injectable()
export class PortalLinks {
  private readonly keys: Buffer[];

  constructor(
    private readonly settings: Settings,
    private readonly credentials: Credentials,
    adminKeys: AdminKeys,
  ) {
    this.keys = adminKeys.derive('portal tokens');
  }

  async create(tenantId: string, { lifetimeMs, ...grant }: Grant): Promise<PortalLink> {
    const expiry = Math.ceil((Date.now() + lifetimeMs) / 1000);
    const claims = { sub: tenantId, ...grant, ...(await this.credentials.linkTermsOf(tenantId)) } satisfies Claims;
    const token = await new SignJWT(claims)
      .setProtectedHeader({ alg: 'HS256' })
      .setJti(newUlid())
      .setExpirationTime(expiry)
      .sign(this.keys[0]!);
    const page = grant.endpointId ? `endpoints/${grant.endpointId}` : '';
    // In the fragment, the token reaches no server's log and no Referer.
    const url = `${this.settings.publicUrl}/portal/${page}#token=${token}`;
    return { url, token, expires_at: new Date(expiry * 1000) };
  }

  async identify(token: string): Promise<Caller | undefined> {
    const tries = this.keys.map((key) => jwtVerify<Claims>(token, key, { algorithms: ['HS256'] }));
    const verified = await Promise.any(tries).catch(() => undefined);
    if (!verified) return undefined;
    const { sub, role, actor = 'portal link', endpointId, generation, epoch = 0, jti, exp } = verified.payload;
    const [terms, isEnded] = await Promise.all([
      this.credentials.linkTermsOf(sub),
      jti && this.credentials.isLinkEnded(jti),
    ]);
    if (isEnded || generation !== terms.generation || epoch !== terms.epoch) return undefined;
    return { role, actor, tenantId: sub, endpointId, link: jti ? { id: jti, expiresAt: exp! } : undefined };
  }
}
