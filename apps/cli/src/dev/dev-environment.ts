import { readVariable } from '#surehook/runtime';
import type { DevSecrets } from './dev-secrets';

const ABOUT_OTHER_SERVERS = /^SUREHOOK_(DATABASE_URL|KAFKA_(BROKERS|TLS_|SASL_|OAUTH_))/;

/** The user's settings, with what `dev` supplies for the missing ones. It never uses the user's Postgres or Kafka. */
export function devEnvironment(
  user: NodeJS.ProcessEnv,
  secrets: DevSecrets,
  servers: { databaseUrl: string; brokers: string },
): NodeJS.ProcessEnv {
  // Emptied rather than removed, or the services would read them from `.env` again.
  const env = Object.fromEntries(
    Object.entries(user).map(([name, value]) => [name, ABOUT_OTHER_SERVERS.test(name) ? '' : value]),
  );
  const defaults = {
    SUREHOOK_ADMIN_KEY: secrets.adminKey,
    SUREHOOK_EGRESS_ALLOW: '127.0.0.0/8,::1/128',
    SUREHOOK_LOG_LEVEL: 'warn',
    // After kill -9, the next start waits this long for the dead process's partitions.
    SUREHOOK_KAFKA_SESSION_TIMEOUT: '6s',
  };
  for (const [name, value] of Object.entries(defaults)) if (!readVariable(user, name)) env[name] = value;
  // The kept key stays last, so that what earlier starts encrypted can still be read.
  const encryptionKeys = [readVariable(user, 'SUREHOOK_ENCRYPTION_KEYS'), secrets.encryptionKey];
  return {
    ...env,
    SUREHOOK_ENCRYPTION_KEYS: encryptionKeys.filter(Boolean).join(),
    SUREHOOK_ENCRYPTION_KEYS_FILE: '',
    SUREHOOK_DATABASE_URL: servers.databaseUrl,
    SUREHOOK_KAFKA_BROKERS: servers.brokers,
  };
}
