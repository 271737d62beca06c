import type { Migration } from '#surehook/postgres';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { QueryRunner } from 'typeorm';
import { RELEASED_DIR } from './releases';

export const MIGRATIONS_FILE = join(RELEASED_DIR, 'migrations.json');

/** The digest of each released migration, by its name. */
export function releasedMigrations(): Record<string, string> {
  return JSON.parse(readFileSync(MIGRATIONS_FILE, 'utf8'));
}

/** A comment, a quoted text or name, a function's body, a word, or any other character. */
const TOKEN = /--.*|\/\*[^]*?\*\/|'[^']*'|"[^"]*"|(\$\w*\$)[^]*?\1|\w+|\s+|[^]/g;

/** The statements of a script, with no comments and with single spaces. */
export function splitStatements(script: string): string[] {
  const statements = [''];
  for (const [token] of script.matchAll(TOKEN)) {
    const statement = statements.pop()!;
    if (token === ';') statements.push(statement, '');
    else statements.push(/^(--|\/\*|\s)/.test(token) ? `${statement.trimEnd()} ` : statement + token);
  }
  return statements.map((statement) => statement.trim()).filter(Boolean);
}

/** What a migration would run. It is given `query` alone, so that nothing it does goes unseen. */
export async function statementsOf(migration: Migration): Promise<string[]> {
  const statements: string[] = [];
  const query = async (script: string): Promise<unknown[]> => (statements.push(...splitStatements(script)), []);
  await new migration().up({ query } as unknown as QueryRunner);
  return statements;
}

/** For each migration, by its name, a digest that changes with its SQL, but not with its comments, indent or place. */
export async function digestsOf(migrations: Migration[]): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const migration of migrations) {
    const statements = await statementsOf(migration);
    digests[migration.name] = createHash('sha256').update(statements.join(';')).digest('hex');
  }
  return digests;
}
