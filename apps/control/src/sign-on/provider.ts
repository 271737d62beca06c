import type { Settings } from '#surehook/runtime';
import * as client from 'openid-client';
import type { Claims } from './operator';

/** The random values of one sign-in. The provider's answer must match each of them. */
export interface Checks {
  expectedState: string;
  expectedNonce: string;
  pkceCodeVerifier: string;
}

const TIMEOUT_SECONDS = 10;

/** The OpenID Connect provider: the code flow, with PKCE. */
export class Provider {
  private readonly redirectUri: string;

  private constructor(
    private readonly config: client.Configuration,
    private readonly settings: Settings,
  ) {
    this.redirectUri = `${settings.publicUrl}/portal/sign-on`;
  }

  static async discover(settings: Settings): Promise<Provider> {
    const { env } = settings;
    const issuer = new URL(env.SUREHOOK_OIDC_ISSUER!);
    // Without the first, the library trusts TLS alone and does not check the ID token's signature.
    const execute = [client.enableNonRepudiationChecks];
    if (issuer.protocol === 'http:') execute.push(client.allowInsecureRequests);
    const config = await client.discovery(
      issuer,
      env.SUREHOOK_OIDC_CLIENT_ID!,
      env.SUREHOOK_OIDC_CLIENT_SECRET,
      undefined,
      {
        execute,
        timeout: TIMEOUT_SECONDS,
      },
    );
    return new Provider(config, settings);
  }

  /** Where to send the browser. */
  async start(): Promise<{ url: string; checks: Checks }> {
    const checks = {
      expectedState: client.randomState(),
      expectedNonce: client.randomNonce(),
      pkceCodeVerifier: client.randomPKCECodeVerifier(),
    };
    const url = client.buildAuthorizationUrl(this.config, {
      redirect_uri: this.redirectUri,
      scope: this.scopes(),
      state: checks.expectedState,
      nonce: checks.expectedNonce,
      code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
    });
    return { url: url.href, checks };
  }

  /** `query` is what the browser came back with. */
  async finish(query: string, checks: Checks): Promise<Claims> {
    const tokens = await client.authorizationCodeGrant(this.config, new URL(this.redirectUri + query), checks);
    const claims = tokens.claims()!;
    // The standard lets a provider leave these out of the ID token, and give them at its UserInfo endpoint.
    const isComplete = ['email', this.settings.env.SUREHOOK_OIDC_GROUPS_CLAIM].every((name) => name in claims);
    if (isComplete || !this.config.serverMetadata().userinfo_endpoint) return claims;
    return { ...(await client.fetchUserInfo(this.config, tokens.access_token, claims.sub)), ...claims };
  }

  /** `groups` is no standard scope: some providers need it, and others refuse it. */
  private scopes(): string {
    const hasGroups = this.config.serverMetadata().scopes_supported?.includes('groups');
    return this.settings.env.SUREHOOK_OIDC_SCOPES ?? `openid email profile${hasGroups ? ' groups' : ''}`;
  }
}
