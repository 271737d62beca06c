import { parsePostgresUrl, type PostgresParameters } from '#surehook/runtime';
import type pg from 'pg';

/** Each is `name=value`. Both kinds outrank the defaults of the server, the database and the role. */
export interface SessionSettings {
  /** The URL's `options` may change these. */
  preferred?: string[];
  /** These hold whatever the URL says. */
  required?: string[];
}

/** The one place where a URL, as psql takes it, becomes what the driver needs. */
export function connectionConfig(
  url: string,
  { preferred = [], required = [] }: SessionSettings = {},
): pg.ClientConfig {
  const { dbname = '', options, ...parameters } = withDriversTls(parsePostgresUrl(url));
  // With TLS the certificate is checked against `host`, and the driver cannot connect to another address than that.
  if (parameters.hostaddr && !(parameters.host && usesTls(parameters))) parameters.host = parameters.hostaddr;
  const flag = (setting: string): string => `-c ${setting.replaceAll(' ', '\\ ')}`;
  // The last mention of a setting wins.
  const flags = [...preferred.map(flag), ...(options ? [options] : []), ...required.map(flag)];
  if (flags.length > 0) parameters.options = flags.join(' ');
  // Given as a URL again, because the driver then reads certificate files for each connection, and so finds renewed ones.
  return { connectionString: `postgres:///${encodeURI(dbname)}?${new URLSearchParams(parameters)}` };
}

function usesTls({ sslmode, ssl, sslrootcert, sslcert }: PostgresParameters): boolean {
  return sslmode !== 'disable' && Boolean(sslmode ?? ssl ?? sslrootcert ?? sslcert);
}

function withDriversTls(parameters: PostgresParameters): PostgresParameters {
  const { host, sslmode = '', sslrootcert, uselibpqcompat } = parameters;
  const without = (names: RegExp): PostgresParameters =>
    Object.fromEntries(Object.entries(parameters).filter(([name]) => !names.test(name)));
  // Postgres speaks no TLS on a socket file, and psql asks for none there.
  if (host?.startsWith('/')) return { ...without(/^ssl/), sslmode: 'disable' };
  if (sslrootcert === 'system') return { ...without(/^sslrootcert$/), sslmode: 'verify-full' };
  // The driver verifies in full under these too, but prints a warning that its next version will not.
  const verifies = ['allow', 'prefer', 'require', 'verify-ca'].includes(sslmode) && uselibpqcompat !== 'true';
  return verifies ? { ...parameters, sslmode: 'verify-full' } : parameters;
}
