import { isCustomHeaderName } from '#surehook/domain';
import { z } from 'zod';
import { saslExtension, saslMechanism } from './kafka-login';
import { postgresUrl } from './postgres-url';
import {
  brokerAddress,
  cidr,
  commaSeparated,
  encryptionKey,
  pem,
  positiveDuration,
  processes,
  timerDuration,
  urlOf,
  urlWithoutLogin,
  wholeNumber,
} from './setting-types';
import { signOnSettings } from './sign-on-settings';

const adminKey = z.string().min(32, 'expected at least 32 characters').optional();

/** Every setting, under its name in the environment. docs/settings.md is generated from this. */
export const settingsSchema = z.object({
  SUREHOOK_DATABASE_URL: postgresUrl.describe('Postgres 15 or later, with `wal_level=logical`'),
  SUREHOOK_DATABASE_POOL: wholeNumber(4, 500)
    .prefault('16')
    .describe('Connections that one process may open, beside up to 5 for the path from publish to POST'),
  SUREHOOK_LIST_TIMEOUT: positiveDuration
    .refine((ms) => ms <= 55_000, 'expected at most 55s')
    .prefault('10s')
    .describe('How long a list may take, with the wait for its turn; at most `55s`'),

  SUREHOOK_KAFKA_BROKERS: commaSeparated(brokerAddress).describe('Comma-separated `host:port`'),
  SUREHOOK_KAFKA_PREFIX: z
    .string()
    .regex(/^[\w.-]{1,100}$/, 'expected up to 100 letters, digits, dots, dashes or underscores')
    .prefault('surehook')
    .describe('Starts every topic and group name, so that installs can share a cluster'),
  SUREHOOK_KAFKA_PARTITIONS: wholeNumber(1, 1000).prefault('12').describe('Of `deliveries` and `facts`, at creation'),
  SUREHOOK_KAFKA_SESSION_TIMEOUT: timerDuration
    .prefault('10s')
    .describe('How long Kafka waits for a silent process before it moves its partitions'),
  SUREHOOK_KAFKA_TLS_ENABLED: z.stringbool().prefault('false').describe('Implied by a CA or a client certificate'),
  SUREHOOK_KAFKA_TLS_CA: pem.optional().describe("The brokers' CA, as PEM"),
  SUREHOOK_KAFKA_TLS_CERT: pem.optional().describe('A client certificate, as PEM'),
  SUREHOOK_KAFKA_TLS_KEY: pem.optional().describe('Its private key, as PEM'),
  SUREHOOK_KAFKA_SASL_MECHANISM: saslMechanism
    .prefault('plain')
    .describe('`plain`, `scram-sha-256`, `scram-sha-512` or `oauthbearer`'),
  SUREHOOK_KAFKA_SASL_USERNAME: z.string().optional().describe("Turns SASL on. With a token URL, the client's id"),
  SUREHOOK_KAFKA_SASL_PASSWORD: z.string().optional().describe("The password of that user, or the client's secret"),
  SUREHOOK_KAFKA_OAUTH_TOKEN_URL: urlWithoutLogin.optional().describe('Where `oauthbearer` gets its tokens'),
  SUREHOOK_KAFKA_OAUTH_TOKEN_FILE: z.string().optional().describe('Or a file with a token, read for each login'),
  SUREHOOK_KAFKA_OAUTH_SCOPE: z.string().optional().describe('The scope to ask the token URL for'),
  SUREHOOK_KAFKA_OAUTH_EXTENSIONS: commaSeparated(saslExtension)
    .optional()
    .describe('Comma-separated `name=value`, sent to the broker beside the token'),

  SUREHOOK_ADMIN_KEY: adminKey.describe('At least 32 characters'),
  SUREHOOK_PREVIOUS_ADMIN_KEY: adminKey.describe('Accepted too, with its portal links, during a rotation'),
  SUREHOOK_ENCRYPTION_KEYS: commaSeparated(encryptionKey)
    .optional()
    .describe('Comma-separated, 32 bytes each in base64. The first encrypts; all decrypt'),

  SUREHOOK_HOST: z.string().prefault('127.0.0.1').describe('The address to listen on'),
  SUREHOOK_PORT: wholeNumber(1, 65535).prefault('8080').describe('The port to listen on'),
  SUREHOOK_PROCESSES: processes
    .prefault('1')
    .describe('How many [processes](deploying.md#several-processes) `serve` runs behind that port, or `auto`'),
  SUREHOOK_PUBLIC_URL: urlOf('http', 'https')
    .optional()
    .describe('For links in the portal and in notices; by default from the host and port'),
  SUREHOOK_SVIX_API: z
    .stringbool()
    .prefault('false')
    .describe("Ingest also answers [Svix's API](svix.md), under `/api/v1`"),
  SUREHOOK_GATEWAY_URL: urlWithoutLogin
    .optional()
    .describe("Where ingest reaches the other services for Svix's API, if they run apart; by default the public URL"),
  SUREHOOK_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error'])
    .prefault('info')
    .describe('`debug`, `info`, `warn` or `error`'),
  SUREHOOK_SHUTDOWN_GRACE: timerDuration.prefault('5s').describe('How long attempts in flight get after SIGTERM'),

  SUREHOOK_API_VERSION: z.string().max(255).prefault('1').describe('For events that name none'),
  SUREHOOK_MAX_ENDPOINTS: wholeNumber(1, 10_000)
    .prefault('100')
    .describe('Endpoints that a tenant may have, unless its `limits` say otherwise'),
  SUREHOOK_MAX_EVENTS_PER_SECOND: wholeNumber(1, 1_000_000)
    .optional()
    .describe(
      'New events that a tenant may publish over HTTP, unless its `limits` say otherwise; by default any number',
    ),
  SUREHOOK_SOURCES: z.string().optional().describe('Path of a YAML file of outboxes and topics'),
  SUREHOOK_RELAY_TIMEOUT: timerDuration
    .refine((ms) => ms >= 1000, 'expected at least 1s')
    .prefault('10s')
    .describe('How long a relay may be silent, or wait for Kafka, before a standby takes over'),

  SUREHOOK_RETRY_SCHEDULE: commaSeparated(positiveDuration)
    .prefault('1m,2m,4m,8m,16m,32m,64m,128m,256m,8h,8h,8h,8h,8h')
    .describe('The delay before each retry'),
  SUREHOOK_CLIENT_ERROR_ATTEMPTS: wholeNumber(1, 1000).prefault('7').describe('How many 4xx answers end a delivery'),
  SUREHOOK_MAX_AGE: positiveDuration.prefault('72h').describe('A run unfinished by then is dead, wherever it waits'),
  SUREHOOK_TIMEOUT: timerDuration.prefault('15s').describe('The whole attempt, DNS to last byte'),
  SUREHOOK_BREAKER_FAILURES: wholeNumber(0, 1_000_000)
    .prefault('20')
    .describe("Unavailable answers in a row that open an endpoint's breaker; `0` turns it off"),
  SUREHOOK_MAX_SOCKETS: wholeNumber(2, 100_000)
    .prefault('2000')
    .describe('Attempts that one delivery worker has in flight at most'),
  SUREHOOK_SIGNATURE_HEADER: z
    .string()
    .toLowerCase()
    .refine((name) => isCustomHeaderName(name), 'expected a header name that Surehook does not set otherwise')
    .prefault('surehook-signature')
    .describe('The header of the timestamped signature'),

  SUREHOOK_EGRESS_ALLOW: commaSeparated(cidr)
    .prefault('')
    .describe('CIDRs exempt from the address guard, and the only ones where `http:` is allowed'),
  SUREHOOK_EGRESS_PROXY: urlOf('http', 'https')
    .optional()
    .describe('A CONNECT proxy, for a fixed outgoing address; the guard still holds'),
  SUREHOOK_EGRESS_CA: pem.optional().describe('A private CA to trust beside the public ones, as PEM'),
  SUREHOOK_EGRESS_DNS: commaSeparated(
    z
      .string()
      .regex(/^([\d.]+(:\d+)?|[\da-f:]+|\[[\da-f:]+\]:\d+)$/i, 'expected an IP address, with or without a port'),
  )
    .prefault('')
    .describe("Name servers for endpoints' hosts; by default the machine's"),

  SUREHOOK_ALERT_AFTER: positiveDuration.prefault('15m').describe('Of failures with no success, until a notice'),
  SUREHOOK_DISABLE_AFTER: positiveDuration
    .prefault('5d')
    .describe('Of failures with no success, until the endpoint is disabled'),
  SUREHOOK_DIGEST_INTERVAL: positiveDuration
    .prefault('6h')
    .describe("The least time between two notices of one endpoint's dead letters"),
  SUREHOOK_RETENTION: positiveDuration
    .prefault('30d')
    .describe("From an event's last attempt; it may stay a sixth longer. Ids are deduplicated for as long"),
  SUREHOOK_ACTIVITY_RETENTION: positiveDuration.prefault('365d').describe('How long the activity log keeps an entry'),
  SUREHOOK_REPAIR_INTERVAL: timerDuration.prefault('1m').describe('How often repair looks for missing deliveries'),
  SUREHOOK_SMTP_URL: urlOf('smtp', 'smtps').optional().describe('For notices'),
  SUREHOOK_MAIL_FROM: z.string().includes('@', 'expected an e-mail address').optional().describe('Their sender'),

  ...signOnSettings,

  SUREHOOK_PORTAL_NAME: z.string().max(60).prefault('Surehook').describe('The name in the portal and in notices'),
  SUREHOOK_PORTAL_COLOR: z
    .string()
    .regex(/^#?[\da-f]{6}$/i, 'expected six hex digits, such as 4f46e5')
    .transform((color) => `#${color.slice(-6)}`)
    .prefault('4f46e5')
    .describe("The portal's accent colour, in hex"),
  SUREHOOK_PORTAL_ORIGINS: commaSeparated(urlOf('http', 'https').transform((url) => new URL(url).origin))
    .prefault('')
    .describe('Origins that may embed the portal'),
  SUREHOOK_TRACE_URL: urlOf('http', 'https')
    .includes('{trace_id}', 'expected {trace_id} in the URL')
    .optional()
    .describe("Where the portal links an attempt's trace, with `{trace_id}` in it"),
});

export type SettingValues = z.output<typeof settingsSchema>;
