import { z } from 'zod';

/** How Surehook logs in to a Kafka cluster: its own, or that of a topic source. */
export type KafkaLogin = PasswordLogin | TokenLogin;

export interface PasswordLogin {
  mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512';
  username: string;
  password: string;
}

export interface TokenLogin {
  mechanism: 'oauthbearer';
  token: { file: string } | TokenClient;
  /** Sent beside the token. Confluent Cloud asks for two. */
  extensions: string[];
}

/** An OAuth client that gets its tokens with the client credentials grant. */
export interface TokenClient {
  url: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
}

/** A login as the settings and the sources file spell it. */
export interface LoginFields {
  mechanism: KafkaLogin['mechanism'];
  username?: string;
  password?: string;
  token_url?: string;
  token_file?: string;
  scope?: string;
  extensions?: string[];
}

export const saslMechanism = z
  .string()
  .toLowerCase()
  .pipe(
    z.enum(
      ['plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer'],
      'expected plain, scram-sha-256, scram-sha-512 or oauthbearer',
    ),
  );

/** RFC 7628 keeps the name `auth` for the token. */
export const saslExtension = z.string().regex(/^(?!auth=)[A-Za-z]+=[\x20-\x7e]+$/, 'expected name=value');

/** What is missing from a login, or has no place in it. `nameOf` gives a field's name as the user writes it. */
export function loginFaults(fields: LoginFields, nameOf: (field: keyof LoginFields) => string): string[] {
  const needs = (given: keyof LoginFields, ...needed: (keyof LoginFields)[]): string[] =>
    needed
      .filter((field) => fields[given] && !fields[field])
      .map((field) => `${nameOf(field)} is required with ${nameOf(given)}`);
  if (fields.mechanism !== 'oauthbearer') {
    const misplaced = (['token_url', 'token_file', 'scope', 'extensions'] as const).filter((field) => fields[field]);
    return [
      ...misplaced.map((field) => `${nameOf(field)} needs ${nameOf('mechanism')} to be oauthbearer`),
      ...needs('username', 'password'),
      ...needs('password', 'username'),
    ];
  }
  if (!fields.token_url === !fields.token_file) {
    return [`oauthbearer needs exactly one of ${nameOf('token_url')} and ${nameOf('token_file')}`];
  }
  return needs('token_url', 'username', 'password');
}

/** Takes fields that have no faults. With no user and no token there is no login. */
export function kafkaLogin(fields: LoginFields): KafkaLogin | undefined {
  const { mechanism, username, password, token_url: url, token_file: file, scope, extensions = [] } = fields;
  if (mechanism !== 'oauthbearer') return username && password ? { mechanism, username, password } : undefined;
  const token = file ? { file } : { url: url!, clientId: username!, clientSecret: password!, scope };
  return { mechanism, token, extensions };
}
