import { sourcesSchema } from '#surehook/sources';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { commandNames } from './command-names';
import { RELEASED_DIR } from './releases';
import { fieldNames } from './schema-names';
import { sdkNames } from './sdk-names';
import { serverNames } from './server-names';

export const NAMES_FILE = join(RELEASED_DIR, 'names.txt');

export function releasedNames(): string[] {
  return readFileSync(NAMES_FILE, 'utf8').split('\n').filter(Boolean);
}

/** All that a user of this checkout can refer to by name, one to a line. */
export async function publicNames(checkout: string, sources: z.ZodType = sourcesSchema): Promise<string[]> {
  const [server, commands] = await Promise.all([serverNames(checkout), commandNames(checkout)]);
  const sourcesFile = fieldNames('sources file', z.toJSONSchema(sources, { io: 'input' }), 'input');
  return [...server, ...commands, ...sourcesFile, ...settingNames(checkout), ...sdkNames(checkout)];
}

/** The page is generated from the settings, and a test keeps it so. */
function settingNames(checkout: string): string[] {
  const page = readFileSync(join(checkout, 'docs/settings.md'), 'utf8');
  return [...page.matchAll(/^\| `([A-Z_]+)`/gm)].map(([, name]) => `setting ${name}`);
}
