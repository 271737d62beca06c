import { type Cidr, type RetryPolicy, SERVICES, type ServiceName } from '#surehook/domain';
import { isIPv6 } from 'node:net';
import { type KafkaLogin, kafkaLogin } from './kafka-login';
import { loginFields } from './login-settings';
import { readEnvironment } from './read-environment';
import type { SettingValues } from './settings-schema';

export interface KafkaSettings {
  brokers: string[];
  prefix: string;
  partitions: number;
  sessionTimeoutMs: number;
  tls?: { ca?: string; cert?: string; key?: string };
  sasl?: KafkaLogin;
}

export interface EgressSettings {
  allow: Cidr[];
  proxy?: string;
  ca?: string;
  nameServers: string[];
}

/** After the attempts' grace, how long the last commits may take before the process leaves without them. */
const FLUSH_TIME_MS = 4000;

/** The validated settings. Durations are in milliseconds. */
export class Settings {
  /** Each setting by its name; the groups below gather those that are used together. */
  readonly env: SettingValues;
  readonly kafka: KafkaSettings;
  readonly egress: EgressSettings;
  readonly retryPolicy: RetryPolicy;
  /** How often each owner prunes its tables. */
  readonly pruneIntervalMs: number;
  /** The longest that pruning rests when it has no sign of anything to do. */
  readonly pruneRestMs: number;
  /** How long one partition takes new events. Shorter ones free the disk sooner, but a lookup may search them all. */
  readonly periodMs: number;
  /** For how long the removal of a period, and then of its log, gives way to traffic. */
  readonly pacedForMs: number;
  /** From SIGTERM until the process ends, whatever is left. */
  readonly shutdownDeadlineMs: number;
  /** With no trailing slash. */
  readonly publicUrl: string;

  /** Only the secrets that `services` use are required. */
  constructor(environment: NodeJS.ProcessEnv = process.env, services: readonly ServiceName[] = SERVICES) {
    const env = (this.env = readEnvironment(environment, services));
    this.kafka = kafkaSettings(env);
    this.egress = {
      allow: env.SUREHOOK_EGRESS_ALLOW,
      proxy: env.SUREHOOK_EGRESS_PROXY,
      ca: env.SUREHOOK_EGRESS_CA,
      nameServers: env.SUREHOOK_EGRESS_DNS,
    };
    this.retryPolicy = {
      delaysMs: env.SUREHOOK_RETRY_SCHEDULE,
      clientErrorAttempts: env.SUREHOOK_CLIENT_ERROR_ATTEMPTS,
      maxAgeMs: env.SUREHOOK_MAX_AGE,
    };
    this.pruneRestMs = Math.min(Math.max(env.SUREHOOK_RETENTION / 10, 500), 3_600_000);
    this.pruneIntervalMs = Math.min(this.pruneRestMs, 15_000);
    this.periodMs = env.SUREHOOK_RETENTION / 6;
    this.pacedForMs = this.periodMs / 3;
    this.shutdownDeadlineMs = env.SUREHOOK_SHUTDOWN_GRACE + FLUSH_TIME_MS;
    const host = isIPv6(env.SUREHOOK_HOST) ? `[${env.SUREHOOK_HOST}]` : env.SUREHOOK_HOST;
    this.publicUrl = env.SUREHOOK_PUBLIC_URL?.replace(/\/$/, '') ?? `http://${host}:${env.SUREHOOK_PORT}`;
  }
}

function kafkaSettings(env: SettingValues): KafkaSettings {
  const { SUREHOOK_KAFKA_TLS_CA: ca, SUREHOOK_KAFKA_TLS_CERT: cert, SUREHOOK_KAFKA_TLS_KEY: key } = env;
  return {
    brokers: env.SUREHOOK_KAFKA_BROKERS,
    prefix: env.SUREHOOK_KAFKA_PREFIX,
    partitions: env.SUREHOOK_KAFKA_PARTITIONS,
    sessionTimeoutMs: env.SUREHOOK_KAFKA_SESSION_TIMEOUT,
    tls: env.SUREHOOK_KAFKA_TLS_ENABLED || ca || cert ? { ca, cert, key } : undefined,
    sasl: kafkaLogin(loginFields(env)),
  };
}
