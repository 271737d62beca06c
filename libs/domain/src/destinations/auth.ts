import { z } from 'zod';
import { credentialsOf } from '../basic-auth';
import { printable } from '../fields';

const SaslAuth = z.strictObject({
  type: z.literal('sasl'),
  // Kafka's own settings write it in capitals. Listing both spellings would break the generators of API clients.
  mechanism: z.preprocess(
    (name) => (typeof name === 'string' ? name.toLowerCase() : name),
    z.enum(['plain', 'scram-sha-256', 'scram-sha-512']),
  ),
  username: printable(1024),
  password: printable(4096),
});

/** It goes into a header. Space around it is dropped, since a key that is read from a file ends in a newline. */
const awsCredential = (maxLength: number): z.ZodString =>
  z
    .string()
    .trim()
    .regex(new RegExp(`^[!-~]{1,${maxLength}}$`), `must be 1 to ${maxLength} ASCII characters, with no space`);

const AwsAuth = z.strictObject({
  type: z.literal('aws'),
  access_key_id: awsCredential(256),
  secret_access_key: awsCredential(256),
  session_token: awsCredential(8192).nullish().describe('For temporary credentials, which Surehook does not renew'),
  region: z
    .string()
    .trim()
    .regex(/^[\w-]{1,64}$/, 'must be a region, such as eu-west-1'),
});
export type AwsAuth = z.output<typeof AwsAuth>;

/** Without the white space that pasting leaves around it. */
const pasted = (maxLength: number): z.ZodString => printable(maxLength, z.string().trim());

const OAuth2Auth = z.strictObject({
  type: z.literal('oauth2'),
  token_url: pasted(4096).refine(
    (text) => URL.canParse(text) && credentialsOf(new URL(text)) === undefined,
    'must be an absolute URL with no credentials, such as https://login.example.com/oauth/token',
  ),
  client_id: pasted(1024),
  client_secret: pasted(4096),
  scope: pasted(4096).nullish().describe('With spaces between several'),
  audience: pasted(1024).nullish(),
});
export type OAuth2Auth = z.output<typeof OAuth2Auth>;

/** How Surehook proves to an endpoint who it is. All of it is sealed, and answers show only the `type`. */
export const EndpointAuth = z.discriminatedUnion('type', [OAuth2Auth, AwsAuth, SaslAuth]);
export type EndpointAuth = z.output<typeof EndpointAuth>;
export type AuthType = EndpointAuth['type'];

export const AUTH_TYPES = EndpointAuth.options.map(({ shape }) => shape.type.value) as [AuthType, ...AuthType[]];
