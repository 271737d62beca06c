import { basicAuthorization, type OAuth2Auth } from '#surehook/domain';
import { pathOf } from '../../../attempt/targets';
import type { Outcome } from '../../destination';
import type { WebhookRequest } from '../exchange';
import type { TlsIdentity } from '../tls-identity';
import { type Issued, MAX_ANSWER_BYTES, type NotIssued, readTokenAnswer } from './token-answer';

export type Post = (request: WebhookRequest) => Promise<Outcome>;

/** Asks for tokens with the client credentials grant, under the endpoint's own certificate and CA. */
export class TokenClient {
  /** Servers take the credentials as Basic authorization or in the body, and do not say which. It keeps what worked. */
  private usesBasic = true;

  constructor(
    private readonly post: Post,
    private readonly auth: OAuth2Auth,
    private readonly timeoutMs: number,
    private readonly identity?: TlsIdentity,
  ) {}

  async request(): Promise<Issued | NotIssued> {
    const startedAt = Date.now();
    const first = await this.ask(this.usesBasic, 0);
    if ('value' in first || !first.isRefusal) return first;
    const second = await this.ask(!this.usesBasic, Date.now() - startedAt);
    if ('value' in second) this.usesBasic = !this.usesBasic;
    if ('value' in second || second.reason === first.reason) return second;
    // Only one of the two is about the real fault, and which is not known.
    return {
      reason: `${first.reason}; with the credentials ${this.usesBasic ? 'in the body' : 'as Basic'}: ${second.reason}`,
    };
  }

  private async ask(usesBasic: boolean, spentMs: number): Promise<Issued | NotIssued> {
    const { token_url, client_id, client_secret, scope, audience } = this.auth;
    const form = new URLSearchParams({
      grant_type: 'client_credentials',
      ...(scope && { scope }),
      ...(audience && { audience }),
      ...(!usesBasic && { client_id, client_secret }),
    });
    const headers = ['user-agent', 'Surehook', 'accept', 'application/json'];
    headers.push('content-type', 'application/x-www-form-urlencoded');
    // RFC 6749 has both parts percent-encoded before they are joined.
    const credentials = [client_id, client_secret].map(encodeURIComponent).join(':');
    if (usesBasic) headers.push('authorization', basicAuthorization(credentials));
    const url = new URL(token_url);
    const route = { origin: url.origin, identity: this.identity, path: pathOf(url) };
    const limits = { timeoutMs: this.timeoutMs, spentMs, keptBytes: MAX_ANSWER_BYTES };
    return readTokenAnswer(await this.post({ ...route, ...limits, headers, body: Buffer.from(String(form)) }));
  }
}
