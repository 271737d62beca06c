import { log, readTextFile, type TokenClient, type TokenLogin } from '#surehook/runtime';

const REQUEST_TIMEOUT_MS = 5000;
/** For a token whose issuer does not say how long it lasts. */
const DEFAULT_LIFETIME_S = 120;
/** Every connection retries its login. This keeps them from flooding the issuer while it, or the broker, says no. */
const MIN_REQUEST_GAP_MS = 1000;
/** A token is one word of printable ASCII. Anything else would break the message that carries it. */
const TOKEN = /^[\x21-\x7e]+$/;

export interface TokenSource {
  /** The token for a login that happens now. */
  current(): Promise<string>;
  /** The broker did not take the current token. */
  refused(): void;
}

const sources = new WeakMap<TokenLogin, TokenSource>();

/** One for each login, so that all its connections share a token. */
export function tokensOf(login: TokenLogin): TokenSource {
  if (!sources.has(login)) {
    sources.set(login, 'file' in login.token ? tokenFile(login.token.file) : new IssuedTokens(login.token));
  }
  return sources.get(login)!;
}

function tokenFile(path: string): TokenSource {
  return {
    async current() {
      const token = readTextFile(path).trim();
      if (token === '') throw new Error(`the token file ${path} is empty`);
      if (!TOKEN.test(token)) throw new Error(`the token file ${path} must hold one token and nothing else`);
      return token;
    },
    refused() {},
  };
}

interface Token {
  value: string;
  renewAt: number;
  expiresAt: number;
}

/** Keeps a token for half its life. Through the other half it still serves if the issuer is down. */
class IssuedTokens implements TokenSource {
  private token?: Token;
  private request?: Promise<Token>;
  private nextRequestAt = 0;

  constructor(private readonly client: TokenClient) {}

  async current(): Promise<string> {
    if (this.token && Date.now() < this.token.renewAt) return this.token.value;
    if (Date.now() >= this.nextRequestAt) {
      this.nextRequestAt = Infinity;
      this.request = this.renew().finally(() => (this.nextRequestAt = Date.now() + MIN_REQUEST_GAP_MS));
    }
    return (await this.request!).value;
  }

  refused(): void {
    this.token = undefined;
  }

  private async renew(): Promise<Token> {
    try {
      return (this.token = await requestToken(this.client));
    } catch (err) {
      if (!this.token || Date.now() >= this.token.expiresAt) throw err;
      log.warn({ err }, "Kafka's token cannot be renewed; the last one is used until it expires");
      return this.token;
    }
  }
}

async function requestToken({ url, clientId, clientSecret, scope }: TokenClient): Promise<Token> {
  const askedAt = Date.now();
  const where = `the token URL at ${new URL(url).host}`;
  // RFC 6749 has both parts percent-encoded before they are joined.
  const credentials = [clientId, clientSecret].map(encodeURIComponent).join(':');
  const response = await fetch(url, {
    method: 'POST',
    headers: { authorization: `Basic ${btoa(credentials)}`, accept: 'application/json' },
    body: new URLSearchParams({ grant_type: 'client_credentials', ...(scope && { scope }) }),
    redirect: 'manual',
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  }).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
    throw new Error(`cannot reach ${where}: ${error.cause?.message || error.cause?.code || error.message}`);
  });
  const answer: Record<string, unknown> = Object(await response.json().catch(() => undefined));
  const { access_token: value, expires_in, error, error_description } = answer;
  if (!response.ok) {
    throw new Error([`${where} answered ${response.status}`, error, error_description].filter(Boolean).join(': '));
  }
  if (typeof value !== 'string' || !TOKEN.test(value)) throw new Error(`${where} answered with no access_token`);
  const lifetimeMs = (Number(expires_in) || DEFAULT_LIFETIME_S) * 1000;
  return { value, renewAt: askedAt + lifetimeMs / 2, expiresAt: askedAt + lifetimeMs };
}
