import { z } from 'zod';
import type { Ordering } from '../endpoint';
import { printable } from '../fields';
import type { FieldError } from '../refusals';
import type { AuthType } from './auth';
import { fitsAmqpName } from './rabbitmq';

/** What any destination may need besides its URL and credentials. It is not secret. */
export const DestinationOptions = z.strictObject({
  exchange: printable(255)
    .refine(fitsAmqpName, 'must be at most 255 bytes')
    .optional()
    .describe("For `rabbitmq`. The routing key is the event's type"),
  stream: z
    .string()
    .regex(/^(arn:aws[\w-]{0,32}:kinesis:[\w-]{1,64}:\d{12}:stream\/)?[\w.-]{1,128}$/, "must be a stream's name or ARN")
    .optional()
    .describe("For `kinesis`: the stream's name, or its ARN"),
});
export type DestinationOptions = z.output<typeof DestinationOptions>;

/** The fields of an endpoint that a destination may be unable to honour. */
export type Feature =
  | 'batch'
  | 'header_prefix'
  | 'headers'
  | 'legacy_signature'
  | 'max_concurrency'
  | 'notify_emails'
  | 'ordering'
  | 'payload'
  | 'rate_limit'
  | 'signing'
  | 'timeout'
  | 'tls'
  | 'transformation';

export interface EndpointSettings {
  url: URL;
  ordering: Ordering;
  /** Those that it adds to Surehook's own. A signature's value is a stand-in. */
  headers: Record<string, string>;
}

/** What an endpoint must look like to use a destination. Control refuses any other on saving. */
export interface DestinationDescription {
  /** Absent if it is given no URL. */
  url?: {
    /** As in `URL.protocol`, with the one that has TLS first. */
    protocols: [secure: string, plain: string];
    /** Whether it may hold `user:password`. A client certificate can stand in for one that is `required`. */
    credentials: boolean | 'required';
    /** What else is wrong with it, if anything. */
    flaw?(url: URL): string | undefined;
  };
  options: { [Name in keyof DestinationOptions]?: 'required' | 'optional' };
  auth: { types: AuthType[]; required?: true };
  refuses: Feature[];
  /** What it takes only within limits, or only with some URLs. */
  errors?(endpoint: EndpointSettings): FieldError[];
  /** A larger body is a dead letter at once. Absent where only the receiver knows its limit. */
  maxBodyBytes?: number;
}
