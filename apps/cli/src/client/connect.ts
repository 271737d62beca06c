import { OperatorError, readTextFile, readVariable } from '#surehook/runtime';
import { Surehook, SurehookError } from '#surehook/sdk';
import { existsSync } from 'node:fs';
import { keptSecrets } from '../dev/dev-secrets';
import { originOf } from '../dev/origin-of';
import type { ApiOptions } from './options';
import { printable } from './output';

const DEV_DIR = '.surehook';

export function keyOf(options: ApiOptions): string {
  const key =
    options.key ??
    readVariable(process.env, 'SUREHOOK_KEY') ??
    readVariable(process.env, 'SUREHOOK_ADMIN_KEY') ??
    (existsSync(`${DEV_DIR}/secrets.json`) ? keptSecrets(DEV_DIR).adminKey : undefined);
  if (key) return key;
  throw new OperatorError('No API key: give --key, set SUREHOOK_KEY, or work in the folder where `surehook dev` runs');
}

function urlOf(options: ApiOptions): string {
  const { SUREHOOK_URL, SUREHOOK_HOST, SUREHOOK_PORT } = process.env;
  const given = options.url ?? SUREHOOK_URL;
  if (given) return given;
  if (!SUREHOOK_PORT && existsSync(`${DEV_DIR}/url`)) return readTextFile(`${DEV_DIR}/url`).trim();
  return originOf(SUREHOOK_HOST || '127.0.0.1', Number(SUREHOOK_PORT || 8080));
}

export function connect(options: ApiOptions, retries = 2): Surehook {
  try {
    return new Surehook({ url: urlOf(options), key: keyOf(options), retries });
  } catch (error) {
    throw new OperatorError((error as Error).message);
  }
}

export function describeRefusal({ message, code, problem }: SurehookError): string {
  const hint = problem.errors?.some(({ path }) => path.endsWith('tenant_id')) ? '. Name the tenant with --tenant' : '';
  return `${printable(message)} (${code})${hint}`;
}

/** Runs a command's work, and words the API's refusals for the terminal. */
export async function withApi(options: ApiOptions, work: (api: Surehook) => Promise<unknown>): Promise<void> {
  try {
    await work(connect(options));
  } catch (error) {
    throw error instanceof SurehookError ? new OperatorError(describeRefusal(error)) : error;
  }
}
