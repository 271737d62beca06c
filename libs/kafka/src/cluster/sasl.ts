import type { KafkaLogin, TokenLogin } from '#surehook/runtime';
import type { AuthenticationProviderArgs, Mechanism, SASLOptions } from 'kafkajs';
import { tokensOf } from './tokens';

const LENGTH_BYTES = 4;

/** A login as kafkajs takes it. `onFailure` hears of a token login that fails, be it a connection's first or not. */
export function saslOptions(login: KafkaLogin, onFailure: (reason: string) => void): SASLOptions | Mechanism {
  // A copy: kafkajs writes the credentials' provider into the object that it is given.
  if (login.mechanism !== 'oauthbearer') return { ...login } as SASLOptions;
  return {
    mechanism: login.mechanism,
    authenticationProvider: (connection) => ({
      authenticate: () =>
        presentToken(login, connection).catch((error: Error) => {
          onFailure(error.message);
          throw error;
        }),
    }),
  };
}

/** RFC 7628. kafkajs's own provider does not read the broker's answer, and so takes a refusal for a login. */
async function presentToken(login: TokenLogin, { saslAuthenticate }: AuthenticationProviderArgs): Promise<void> {
  const tokens = tokensOf(login);
  const message = Buffer.from(
    ['n,,', `auth=Bearer ${await tokens.current()}`, ...login.extensions, '', ''].join('\x01'),
  );
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeInt32BE(message.length);
  const refusal = await saslAuthenticate({
    request: { encode: () => Buffer.concat([length, message]) },
    response: { decode: (bytes) => bytes.subarray(LENGTH_BYTES), parse: String },
  });
  if (!refusal) return;
  tokens.refused();
  throw new Error(`it refused the OAuth token with ${refusal}; check the token's expiry, issuer and audience`);
}
