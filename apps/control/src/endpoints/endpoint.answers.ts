import {
  AUTH_TYPES,
  DestinationOptions,
  DESTINATIONS,
  ENDPOINT_STATUSES,
  type EndpointSecrets,
  HEADER_PREFIXES,
  HOLD_REASONS,
  JsonText,
  ORDERINGS,
  PAYLOAD_FORMS,
  SIGNINGS,
  standardSecret,
  Timestamp,
} from '#surehook/domain';
import { z } from 'zod';
import { Batch } from './batch-setting';
import type { EndpointHealth, EndpointRow } from './endpoint.entity';
import { LegacySignature } from './endpoint.requests';
import { TlsSummary } from './tls-setting';

const PublicKey = z.string().nullable().describe('`whpk_...`, if it signs with ed25519');

export const Endpoint = z
  .object({
    id: z.string(),
    tenant_id: z.string(),
    uid: z.string().nullable(),
    metadata: z.unknown().describe('Its JSON object as it was written, or null'),
    url: z.string().describe('With no credentials. For `pull`, the address to read from'),
    has_credentials: z.boolean(),
    destination: z.enum(DESTINATIONS),
    options: DestinationOptions.nullable(),
    auth: z
      .object({ type: z.enum(AUTH_TYPES) })
      .nullable()
      .describe('The rest of it is never shown'),
    description: z.string().nullable(),
    event_types: z.array(z.string()).nullable(),
    api_versions: z.array(z.string()).nullable(),
    channels: z.array(z.string()).nullable(),
    filter: z.unknown().describe('Its JSON pattern as it was written, or null'),
    header_names: z.array(z.string()),
    header_prefix: z.enum(HEADER_PREFIXES).nullable(),
    payload: z.enum(PAYLOAD_FORMS),
    transformation: z.string().nullable(),
    transformation_draft: z.string().nullable(),
    batch: Batch.nullable(),
    signing: z.enum(SIGNINGS),
    public_key: PublicKey,
    tls: TlsSummary.nullable(),
    legacy_signature: LegacySignature.nullable(),
    timeout: z.string().nullable(),
    max_concurrency: z.int(),
    rate_limit: z.number().nullable(),
    ordering: z.enum(ORDERINGS),
    notify_emails: z.array(z.string()),
    status: z.enum(ENDPOINT_STATUSES),
    disabled_reason: z.string().nullable(),
    health: z.object({
      failure_streak: z.int().describe('Failed attempts since the last success'),
      failing_since: Timestamp.nullable(),
      last_error: z.string().nullable(),
      last_status_code: z.int().nullable(),
      backlog: z
        .int()
        .describe(
          'Deliveries that are due, and that it cannot take yet. For `pull`: the events after the furthest that its reader was given, counted up to 100,000',
        ),
      waiting_on: z.enum([...HOLD_REASONS, 'reader']).nullable(),
      oldest_unread_at: Timestamp.nullish().describe('For `pull`: when the first event of its backlog was accepted'),
      last_read_at: Timestamp.nullish().describe('For `pull`: when its reader was given the furthest event'),
    }),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: 'Endpoint' });
export type Endpoint = z.output<typeof Endpoint>;

export const EndpointSecret = z
  .object({
    secret: z.string().describe('What the receiver verifies with. For ed25519 that is the public key'),
    public_key: PublicKey,
    standard_secret: z.string().describe('The same key as `whsec_...` or `whpk_...`, for Standard Webhooks libraries'),
    previous_secret: z.string().nullable().describe('Signs too, during a rotation'),
    previous_expires_at: Timestamp.nullable(),
  })
  .meta({ id: 'EndpointSecret' });
export type EndpointSecret = z.output<typeof EndpointSecret>;

export const Overlap = z
  .object({ expires_at: Timestamp.nullable().describe('Null if only the present secret signs') })
  .meta({ id: 'SecretOverlap' });
export type Overlap = z.output<typeof Overlap>;

export const EndpointHeaders = z
  .object({
    headers: z.record(z.string(), z.string().nullable()).describe('Null for a value that was not saved as readable'),
  })
  .meta({ id: 'EndpointHeaders' });
export type EndpointHeaders = z.output<typeof EndpointHeaders>;

export const CreatedEndpoint = Endpoint.extend(EndpointSecret.shape).meta({ id: 'CreatedEndpoint' });
export type CreatedEndpoint = z.output<typeof CreatedEndpoint>;

export type EndpointWithHealth = EndpointRow & { health: EndpointHealth };

/** Parsing drops every column that the schema does not name. */
export function presentEndpoint(row: EndpointWithHealth): Endpoint {
  const { timeout_ms: ms, health } = row;
  const timeout = ms === null ? null : ms % 1000 === 0 ? `${ms / 1000}s` : `${ms}ms`;
  const filter = row.filter && new JsonText(row.filter);
  const metadata = row.metadata && new JsonText(row.metadata);
  const auth = row.auth_type && { type: row.auth_type };
  return Endpoint.parse({
    ...row,
    auth,
    metadata,
    filter,
    timeout,
    status: health.status,
    disabled_reason: health.disabled_reason,
  });
}

export function presentSecret({ secret, private_key, previous }: EndpointSecrets): EndpointSecret {
  const signing = previous && previous.until > Date.now() ? previous : undefined;
  return {
    secret,
    public_key: private_key ? secret : null,
    standard_secret: private_key ? secret : standardSecret(secret),
    previous_secret: signing?.secret ?? null,
    previous_expires_at: signing ? new Date(signing.until) : null,
  };
}
