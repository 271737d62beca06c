import { OperatorError, readTraceSettings, Settings, settingsSchema } from '#surehook/runtime';
import type { Check } from './check';

/** Read by the terminal commands and by the tests. */
const OTHER_NAMES = /^SUREHOOK_(URL|KEY|TENANT|TEST_\w+)$/;

/** Gives no settings when they are bad. */
export function checkSettings(env: NodeJS.ProcessEnv): { check: Check; settings?: Settings } {
  const faults: string[] = [];
  let settings: Settings | undefined;
  try {
    settings = new Settings(env);
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    faults.push(...error.message.replace(/^Bad settings:\s+/, '').split(/\n\s*/));
  }

  const warnings = Object.keys(env)
    .filter((name) => name.startsWith('SUREHOOK_') && !isKnown(name) && !isKnown(name.replace(/_FILE$/, '')))
    .map((name) => `${name} is not a setting, and has no effect: check its spelling in docs/settings.md`);
  readTraceSettings(env, (warning) => warnings.push(warning));
  if (settings) warnings.push(...doubtsAbout(settings));
  return { check: { name: 'settings', faults, warnings }, settings };
}

function isKnown(name: string): boolean {
  return name in settingsSchema.shape || OTHER_NAMES.test(name);
}

function doubtsAbout({ retryPolicy, env, publicUrl }: Settings): string[] {
  const scheduleMs = retryPolicy.delaysMs.reduce((sum, delay) => sum + delay, 0);
  return [
    scheduleMs > retryPolicy.maxAgeMs &&
      'SUREHOOK_RETRY_SCHEDULE outlasts SUREHOOK_MAX_AGE, so its last retries are never made: raise the one or shorten the other',
    ['0.0.0.0', '::'].includes(env.SUREHOOK_HOST) &&
      !env.SUREHOOK_PUBLIC_URL &&
      `Portal links would start with ${publicUrl}: set SUREHOOK_PUBLIC_URL`,
  ].filter((doubt) => doubt !== false);
}
