import { z } from 'zod';
import { printable } from '../fields';

const SaslAuth = z.strictObject({
  type: z.literal('sasl'),
  mechanism: z.enum(['plain', 'scram-sha-256', 'scram-sha-512', 'PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512']),
  username: printable(1024),
  password: printable(4096),
});

/** How Surehook proves to an endpoint who it is. All of it is sealed, and answers show only the `type`. */
export const EndpointAuth = z.discriminatedUnion('type', [SaslAuth]);
export type EndpointAuth = z.output<typeof EndpointAuth>;
export type AuthType = EndpointAuth['type'];

export const AUTH_TYPES = EndpointAuth.options.map(({ shape }) => shape.type.value) as [AuthType, ...AuthType[]];
