import { z } from 'zod';
import { printable } from '../fields';
import type { AuthType } from './auth';

/** What any destination may need besides its URL and credentials. It is not secret. */
export const DestinationOptions = z.strictObject({
  exchange: printable(255).optional().describe("For `rabbitmq`. The routing key is the event's type"),
  stream: printable(128).optional().describe('For `kinesis`'),
});
export type DestinationOptions = z.output<typeof DestinationOptions>;

/** The fields of an endpoint that a destination may be unable to honour. */
export type Feature =
  | 'batch'
  | 'headers'
  | 'legacy_signature'
  | 'ordering'
  | 'payload'
  | 'rate_limit'
  | 'timeout'
  | 'tls'
  | 'transformation';

/** What an endpoint must look like to use a destination. Control refuses any other on saving. */
export interface DestinationDescription {
  /** Absent if it is given no URL. */
  url?: {
    /** As in `URL.protocol`, with the one that has TLS first. */
    protocols: [secure: string, plain: string];
    /** Whether it may hold `user:password`. */
    credentials: boolean;
    /** What else is wrong with it, if anything. */
    flaw?(url: URL): string | undefined;
  };
  options: { [Name in keyof DestinationOptions]?: 'required' | 'optional' };
  auth: { types: AuthType[]; required?: true };
  refuses: Feature[];
  /** A larger body is a dead letter at once. Absent where only the receiver knows its limit. */
  maxBodyBytes?: number;
}
