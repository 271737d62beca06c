// Preloaded into a server. /metrics shows a metric's labels only once it has a value; the registry knows them all.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

process.on('exit', () => {
  const { register } = createRequire(process.argv[1]!)('prom-client');
  const metrics = register.getMetricsAsArray() as { name: string; type: string; labelNames: string[] }[];
  const declared = metrics.map(({ name, type, labelNames }) => ({ name, type, labelNames }));
  writeFileSync(process.env.METRICS_REPORT!, JSON.stringify(declared));
});
