import type { LoginFields } from './kafka-login';
import type { SettingValues } from './settings-schema';

/** The setting behind each field of the login to Surehook's own cluster. */
export const LOGIN_SETTINGS = {
  mechanism: 'SUREHOOK_KAFKA_SASL_MECHANISM',
  username: 'SUREHOOK_KAFKA_SASL_USERNAME',
  password: 'SUREHOOK_KAFKA_SASL_PASSWORD',
  token_url: 'SUREHOOK_KAFKA_OAUTH_TOKEN_URL',
  token_file: 'SUREHOOK_KAFKA_OAUTH_TOKEN_FILE',
  scope: 'SUREHOOK_KAFKA_OAUTH_SCOPE',
  extensions: 'SUREHOOK_KAFKA_OAUTH_EXTENSIONS',
} as const;

export function loginFields(values: Partial<Record<keyof SettingValues, unknown>>): LoginFields {
  const entries = Object.entries(LOGIN_SETTINGS).map(([field, name]) => [field, values[name]]);
  return Object.fromEntries(entries);
}
