import { Injectable } from '@nestjs/common';
import { Settings } from '#surehook/runtime';
import { jwtVerify, SignJWT } from 'jose';
import { createHmac } from 'node:crypto';
import type { Caller } from './caller';
import { Credentials } from './credentials';

export interface PortalLink {
  url: string;
  token: string;
  expires_at: Date;
}

interface Claims {
  sub: string;
  role: 'tenant' | 'read';
  generation: number;
}

/** Portal tokens are signed, not stored. Changing the admin key or deleting the tenant ends them early. */
@Injectable()
export class PortalLinks {
  private readonly key: Buffer;

  constructor(
    private readonly settings: Settings,
    private readonly credentials: Credentials,
  ) {
    this.key = createHmac('sha256', settings.env.SUREHOOK_ADMIN_KEY!).update('portal tokens').digest();
  }

  /** `page` is a path inside the portal, such as `endpoints/ID`. */
  async create(
    tenantId: string,
    {
      lifetimeMs = 3600_000,
      readOnly = false,
      page = '',
    }: { lifetimeMs?: number; readOnly?: boolean; page?: string } = {},
  ): Promise<PortalLink> {
    const expiry = Math.ceil((Date.now() + lifetimeMs) / 1000);
    const claims = {
      sub: tenantId,
      role: readOnly ? 'read' : 'tenant',
      generation: await this.credentials.generationOf(tenantId),
    };
    const token = await new SignJWT(claims)
      .setProtectedHeader({ alg: 'HS256' })
      .setExpirationTime(expiry)
      .sign(this.key);
    // In the fragment, the token reaches no server's log and no Referer.
    const url = `${this.settings.publicUrl}/portal/${page}#token=${token}`;
    return { url, token, expires_at: new Date(expiry * 1000) };
  }

  async identify(token: string): Promise<Caller | undefined> {
    const verified = await jwtVerify<Claims>(token, this.key, { algorithms: ['HS256'] }).catch(() => undefined);
    if (!verified) return undefined;
    const { sub, role, generation } = verified.payload;
    return generation === (await this.credentials.generationOf(sub)) ? { role, tenantId: sub } : undefined;
  }
}
