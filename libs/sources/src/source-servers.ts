import { z } from 'zod';
import {
  brokerAddress,
  commaSeparated,
  kafkaLogin,
  loginFaults,
  saslExtension,
  saslMechanism,
  urlWithoutLogin,
} from '#surehook/runtime';
import { text } from './source-fields';

// The servers that a topic source may name. Neither is ever given the login or certificates of Surehook's own cluster.

const pem = text.includes('-----BEGIN ', 'expected PEM text; for a file, write ${NAME} and set NAME_FILE to its path');

const certificates = z
  .strictObject(
    { ca: pem.optional(), cert: pem.optional(), key: pem.optional() },
    'expected true, or any of ca, cert and key',
  )
  .refine(({ cert, key }) => !cert === !key, 'cert and key go together');

/** `true` trusts the public CAs. */
const tls = z.preprocess((value) => {
  const enabled = z.stringbool().safeParse(value);
  return enabled.success ? (enabled.data ? {} : undefined) : value;
}, certificates.optional());

/** A YAML list, or text with commas, which is how a list comes out of one variable. */
function listOf(item: z.ZodType<string, string>, expected: string): z.ZodType<string[]> {
  const asText = (value: unknown): unknown =>
    Array.isArray(value) && value.every((each) => typeof each === 'string') ? value.join() : value;
  return z.preprocess(asText, z.string(expected).min(1, expected).pipe(commaSeparated(item)));
}

const sasl = z
  .strictObject({
    mechanism: saslMechanism.default('plain'),
    username: text.optional(),
    password: text.optional(),
    token_url: urlWithoutLogin.optional(),
    token_file: text.optional(),
    scope: text.optional(),
    extensions: listOf(saslExtension, 'expected a list of name=value').optional(),
  })
  .transform((fields, context) => {
    const faults = loginFaults(fields, String);
    const login = faults.length === 0 ? kafkaLogin(fields) : undefined;
    if (!login) context.addIssue(faults.join('; ') || 'username and password are required');
    return login;
  });

export const otherCluster = z.strictObject(
  { brokers: listOf(brokerAddress, 'expected a list of host:port'), tls: tls.optional(), sasl: sasl.optional() },
  'expected { brokers: [HOST:PORT] }',
);

export const schemaRegistry = z
  .strictObject(
    { url: text.pipe(urlWithoutLogin), username: text.optional(), password: text.optional(), tls: tls.optional() },
    'expected { url: URL }',
  )
  .refine(({ username, password }) => !username === !password, 'username and password go together');

export type RegistryAccess = z.output<typeof schemaRegistry>;
