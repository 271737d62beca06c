import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '#surehook/local';
import { parse } from 'yaml';

export const PROMETHEUS_DIR = join(PACKAGE_ROOT, 'infra/prometheus');
const DASHBOARDS_DIR = join(PACKAGE_ROOT, 'infra/grafana/dashboards');

export const readPrometheusFile = (name) => parse(readFileSync(join(PROMETHEUS_DIR, name), 'utf8'));

export const rules = readPrometheusFile('rules.yml').groups.flatMap((group) => group.rules);

const targetsOf = (type) =>
  readdirSync(DASHBOARDS_DIR)
    .flatMap((file) => JSON.parse(readFileSync(join(DASHBOARDS_DIR, file), 'utf8')).panels)
    .filter(({ datasource }) => datasource?.type === type)
    .flatMap(({ targets }) => targets);

/** The PromQL of every panel. */
export const dashboardQueries = targetsOf('prometheus').map(({ expr }) => expr);

/** The TraceQL of every panel. */
export const traceQueries = targetsOf('tempo').map(({ query }) => query);
