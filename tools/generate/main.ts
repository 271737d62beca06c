// Writes the files that follow from the code. With --check, names those that are out of date and exits 1 instead.
import 'reflect-metadata';
import { PACKAGE_ROOT } from '#surehook/local';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { allRoutes } from '#apps/server';
import { DASHBOARDS } from './dashboards';
import { gatewayRoutes } from './gateway-routes';
import { settingsPage } from './settings-page';

function keep(file: string, text: string): void {
  const path = join(PACKAGE_ROOT, file);
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  if (!process.argv.includes('--check')) return writeFileSync(path, text);
  console.error(`${file} is out of date: run \`npm run generate\``);
  process.exitCode = 1;
}

async function keepFormatted(file: string, text: string): Promise<void> {
  const filepath = join(PACKAGE_ROOT, file);
  keep(file, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}

async function main(): Promise<void> {
  keep('infra/gateway/routes.conf', gatewayRoutes(await allRoutes()));
  await keepFormatted('docs/settings.md', settingsPage());
  for (const [name, dashboard] of Object.entries(DASHBOARDS)) {
    await keepFormatted(`infra/grafana/dashboards/${name}.json`, JSON.stringify(dashboard));
  }
}

void main();
