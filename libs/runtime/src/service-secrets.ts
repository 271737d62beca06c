import type { ServiceName } from '#surehook/domain';
import type { SettingValues } from './settings-schema';

/** The services that serve a part of the API. */
export const WITH_ROUTES: ServiceName[] = ['control', 'ingest', 'history', 'recovery'];

/** The secrets that only some services use. The others need not be given them. */
export const SECRET_USERS = {
  SUREHOOK_ADMIN_KEY: WITH_ROUTES,
  SUREHOOK_PREVIOUS_ADMIN_KEY: WITH_ROUTES,
  SUREHOOK_ENCRYPTION_KEYS: ['control', 'delivery'],
  SUREHOOK_OIDC_CLIENT_SECRET: ['control'],
  SUREHOOK_SMTP_URL: ['recovery'],
} satisfies Partial<Record<keyof SettingValues, ServiceName[]>>;

/** Those of them that their users cannot start without. */
export const REQUIRED_SECRETS = ['SUREHOOK_ADMIN_KEY', 'SUREHOOK_ENCRYPTION_KEYS'] as const;

export function usesSecret(services: readonly ServiceName[], name: keyof typeof SECRET_USERS): boolean {
  return SECRET_USERS[name].some((user) => services.includes(user));
}
