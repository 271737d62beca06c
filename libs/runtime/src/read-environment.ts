import type { ServiceName } from '#surehook/domain';
import { existsSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { loginFaults, saslMechanism } from './kafka-login';
import { LOGIN_SETTINGS, loginFields } from './login-settings';
import { OperatorError } from './operator-error';
import { REQUIRED_SECRETS, usesSecret } from './service-secrets';
import { settingsSchema, type SettingValues } from './settings-schema';

type Name = keyof SettingValues;

const NEEDED_TOGETHER: [Name, Name][] = [
  ['SUREHOOK_OIDC_ISSUER', 'SUREHOOK_OIDC_CLIENT_ID'],
  ['SUREHOOK_OIDC_CLIENT_ID', 'SUREHOOK_OIDC_ISSUER'],
  ['SUREHOOK_SMTP_URL', 'SUREHOOK_MAIL_FROM'],
  ['SUREHOOK_KAFKA_TLS_CERT', 'SUREHOOK_KAFKA_TLS_KEY'],
  ['SUREHOOK_KAFKA_TLS_KEY', 'SUREHOOK_KAFKA_TLS_CERT'],
];

export function readTextFile(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new OperatorError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}

/** Adds `.env` to the process's environment, which wins where both have a name. */
export function loadDotEnv(): void {
  if (!existsSync('.env')) return;
  // `parseEnv` takes a line with no `=`, even one of spaces, for the start of the next name.
  const variables = parseEnv(readTextFile('.env').replace(/^[ \t]+/gm, ''));
  if (Object.keys(variables).some((name) => name.includes('\n'))) {
    throw new OperatorError('.env has a line that is neither NAME=value nor a comment');
  }
  Object.assign(process.env, { ...variables, ...process.env });
}

/** The value of `name`, or the contents of the file that `name_FILE` points to. An empty value counts as unset. */
export function readVariable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  const path = env[`${name}_FILE`];
  if (path && env[name]) throw new OperatorError(`${name} and ${name}_FILE are both set: keep one`);
  try {
    return (path ? readTextFile(path) : env[name])?.trim() || undefined;
  } catch (error) {
    throw new OperatorError(`${name}_FILE: ${(error as Error).message}`);
  }
}

export function readEnvironment(env: NodeJS.ProcessEnv, services: readonly ServiceName[]): SettingValues {
  const texts = Object.fromEntries(Object.keys(settingsSchema.shape).map((name) => [name, readVariable(env, name)]));
  const parsed = settingsSchema.safeParse(texts);
  const missing = (name: Name): string => `${name} is required: ${settingsSchema.shape[name].description}`;
  const secrets: Name[] = REQUIRED_SECRETS.filter((name) => usesSecret(services, name));
  const faults = (Object.keys(texts) as Name[]).flatMap((name) => {
    const issues = parsed.error?.issues.filter(({ path }) => path[0] === name) ?? [];
    if (texts[name]) return issues.map(({ message }) => `${name}: ${message}`);
    return issues.length > 0 || secrets.includes(name) ? [missing(name)] : [];
  });
  for (const [given, needed] of NEEDED_TOGETHER) {
    if (texts[given] && !texts[needed]) faults.push(`${needed} is required with ${given}`);
  }
  if (texts.SUREHOOK_OIDC_ISSUER && !texts.SUREHOOK_OIDC_ADMIN_GROUP && !texts.SUREHOOK_OIDC_SUPPORT_GROUP) {
    faults.push('SUREHOOK_OIDC_ADMIN_GROUP or SUREHOOK_OIDC_SUPPORT_GROUP is required with SUREHOOK_OIDC_ISSUER');
  }
  const mechanism = saslMechanism.safeParse(texts.SUREHOOK_KAFKA_SASL_MECHANISM).data ?? 'plain';
  faults.push(...loginFaults({ ...loginFields(texts), mechanism }, (field) => LOGIN_SETTINGS[field]));
  if (!parsed.success || faults.length > 0) throw new OperatorError(`Bad settings:\n  ${faults.join('\n  ')}`);
  return parsed.data;
}

/** For a command that needs only these, and so works where the rest are not set. */
export function readSomeSettings<Some extends Name>(env: NodeJS.ProcessEnv, names: Some[]): Pick<SettingValues, Some> {
  const values = names.map((name) => {
    const parsed = settingsSchema.shape[name].safeParse(readVariable(env, name));
    if (!parsed.success) throw new OperatorError(`Bad settings:\n  ${name}: ${parsed.error.issues[0]!.message}`);
    return [name, parsed.data];
  });
  return Object.fromEntries(values);
}
