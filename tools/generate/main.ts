// Writes the files that follow from the code. With --check, names those that are out of date and exits 1 instead.
import 'reflect-metadata';
import { PACKAGE_ROOT } from '#surehook/local';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { allRoutes } from '#apps/server';
import { DASHBOARDS } from './dashboards';
import { gatewayRoutes } from './gateway-routes';
import { helmServices } from './helm-services';
import { helmValuesSchema } from './helm-values-schema';
import { settingsPage } from './settings-page';

function keep(file: string, text: string): void {
  const path = join(PACKAGE_ROOT, file);
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  if (!process.argv.includes('--check')) {
    mkdirSync(dirname(path), { recursive: true });
    return writeFileSync(path, text);
  }
  console.error(`${file} is out of date: run \`npm run generate\``);
  process.exitCode = 1;
}

async function keepFormatted(file: string, text: string): Promise<void> {
  const filepath = join(PACKAGE_ROOT, file);
  keep(file, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}

async function keepChart(routes: Awaited<ReturnType<typeof allRoutes>>): Promise<void> {
  const chart = 'infra/helm/surehook';
  await keepFormatted(`${chart}/values.schema.json`, JSON.stringify(helmValuesSchema()));
  await keepFormatted(`${chart}/files/services.json`, JSON.stringify(helmServices(routes)));
  // A chart can read only its own files.
  const dashboards = Object.keys(DASHBOARDS).map((name) => `grafana/dashboards/${name}.json`);
  for (const file of ['gateway/nginx.conf', 'gateway/routes.conf', 'prometheus/rules.yml', ...dashboards]) {
    keep(`${chart}/files/${file}`, readFileSync(join(PACKAGE_ROOT, 'infra', file), 'utf8'));
  }
}

async function main(): Promise<void> {
  const routes = await allRoutes();
  keep('infra/gateway/routes.conf', gatewayRoutes(routes));
  await keepFormatted('docs/settings.md', settingsPage());
  for (const [name, dashboard] of Object.entries(DASHBOARDS)) {
    await keepFormatted(`infra/grafana/dashboards/${name}.json`, JSON.stringify(dashboard));
  }
  await keepChart(routes);
}

void main();
