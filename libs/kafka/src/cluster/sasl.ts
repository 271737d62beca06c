import type { KafkaLogin, TokenLogin } from '#surehook/runtime';
import type { AuthenticationProviderArgs, Mechanism, SASLOptions } from 'kafkajs';
import { SCRAM_LOGINS } from './kafkajs';
import { tokensOf } from './tokens';

const LENGTH_BYTES = 4;
/** The most that Kafka lets a user be given. */
const MAX_SCRAM_ROUNDS = 16_384;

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

/** For a broker that is not ours. It says how often a SCRAM password is hashed, and could keep a thread busy for hours. */
export function warySaslOptions(login: KafkaLogin): SASLOptions | Mechanism {
  const provider = SCRAM_LOGINS[login.mechanism]?.(login);
  if (!provider) return { ...login } as SASLOptions;
  return {
    mechanism: login.mechanism,
    authenticationProvider: (connection) =>
      provider({
        ...connection,
        async saslAuthenticate(exchange) {
          const answer = await connection.saslAuthenticate(exchange);
          const rounds = parseInt(String((answer as { i?: string } | undefined)?.i), 10);
          if (rounds > MAX_SCRAM_ROUNDS)
            throw new Error(`the broker asks for more than ${MAX_SCRAM_ROUNDS} iterations`);
          return answer;
        },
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
