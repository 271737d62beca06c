import type { Issued, NotIssued } from './token-answer';

/** A token is not sent in its last moments, since it must still be valid when it arrives. */
const LAST_MOMENTS_MS = 30_000;
const RENEW_AHEAD_MS = 120_000;
/** After a failed renewal, while the old token still serves. */
const RENEWAL_GAP_MS = 5000;

export interface Token {
  value: string;
  renewAt: number;
  usableUntil: number;
}

/** Holds one endpoint's token. All the attempts that need a new one share one request. */
export class TokenKeeper {
  private token?: Token;
  private request?: Promise<Token | NotIssued>;

  constructor(private readonly issue: () => Promise<Issued | NotIssued>) {}

  /** Nobody waits for a renewal while the old token is still good. */
  current(): Token | Promise<Token | NotIssued> {
    const { token } = this;
    const now = Date.now();
    if (!token || now >= token.usableUntil) return this.renew();
    if (now >= token.renewAt) {
      token.renewAt = now + RENEWAL_GAP_MS;
      // If it goes on failing, the attempts that follow this token's end will say why.
      this.renew().catch(() => undefined);
    }
    return token;
  }

  /** Many attempts may bring back the same refused token, and only the first must cause a renewal. */
  refused(token: Token): void {
    if (this.token === token) this.token = undefined;
  }

  private renew(): Promise<Token | NotIssued> {
    return (this.request ??= this.fetch().finally(() => (this.request = undefined)));
  }

  private async fetch(): Promise<Token | NotIssued> {
    const askedAt = Date.now();
    const answer = await this.issue();
    if (!('value' in answer)) return answer;
    const { value, lifetimeMs } = answer;
    const expiresAt = askedAt + lifetimeMs;
    return (this.token = {
      value,
      renewAt: expiresAt - Math.min(RENEW_AHEAD_MS, lifetimeMs / 2),
      usableUntil: expiresAt - Math.min(LAST_MOMENTS_MS, lifetimeMs / 4),
    });
  }
}
