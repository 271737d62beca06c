import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, PACKAGE_ROOT } from '#surehook/local';
import { SERVICES } from '#surehook/testing';
import { PROMETHEUS_DIR, readPrometheusFile, rules } from './prometheus-files';

const alerts = rules.filter((rule) => rule.alert);

it.each(['check config prometheus.yml', 'test rules rules.test.yml'])('passes `promtool %s`', async (command) => {
  const promtool = new Child('promtool', command.split(' '), { cwd: PROMETHEUS_DIR });
  expect([await promtool.exited, promtool.output]).toEqual([0, expect.stringContaining('SUCCESS')]);
});

it('has a rule test and a runbook entry for each alert', () => {
  const tested = readPrometheusFile('rules.test.yml').tests.map((test) => test.alert_rule_test[0].alertname);
  const entries = readFileSync(join(PACKAGE_ROOT, 'docs/runbook.md'), 'utf8').match(/(?<=^### )Surehook\w+$/gm);
  const names = alerts.map(({ alert }) => alert);
  expect(tested).toEqual(names);
  expect(entries).toEqual(names);
  for (const { alert, annotations } of alerts)
    expect(annotations.runbook).toBe(`docs/runbook.md#${alert.toLowerCase()}`);
});

it('scrapes every service, and misses any', () => {
  expect(readPrometheusFile('prometheus.yml').scrape_configs[0].dns_sd_configs[0].names).toEqual(SERVICES);
  expect(alerts.find(({ alert }) => alert === 'SurehookServiceDown').expr.match(/(?<=service=")\w+/g)).toEqual(
    SERVICES,
  );
});
