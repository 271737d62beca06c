import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child, freePort } from '#surehook/local';
import { ApiClient, eventually, spawnCli } from '#surehook/testing';

const TEMP_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** Stands in for a node: it runs the pods that the API server has stored as processes, on loopback ports. */
export class Node {
  running = [];
  /** By the name of each Service. */
  ports = {};

  constructor(private readonly cluster) {}

  /** Waits for the hook's Job, runs it, and reports it complete, as Helm is waiting for. */
  async runHook() {
    const job = await eventually(async () => (await this.cluster.get('jobs')).items[0] ?? false, 60_000);
    await (await this.run(job.spec.template, await freePort())).succeeded();
    const now = new Date().toISOString();
    const conditions = ['SuccessCriteriaMet', 'Complete'].map((type) => ({ type, status: 'True' }));
    const patch = JSON.stringify({ status: { startTime: now, completionTime: now, succeeded: 1, conditions } });
    await this.cluster.kubectl('patch', 'job', job.metadata.name, '--subresource=status', '--type=merge', '-p', patch);
  }

  /** Replaces what is running with one pod of each Deployment, and waits for their readiness probes. */
  async runDeployments() {
    await this.stop();
    const [deployments, services] = await Promise.all(
      ['deployments', 'services'].map((kind) => this.cluster.get(kind)),
    );
    const pods = [];
    for (const { template } of deployments.items.map(({ spec }) => spec)) {
      const port = await freePort();
      const selects = ({ spec: { selector } }) =>
        selector && Object.entries(selector).every(([label, value]) => template.metadata.labels[label] === value);
      for (const { metadata } of services.items.filter(selects)) this.ports[metadata.name] = port;
      pods.push({ template, port });
    }
    await Promise.all(
      pods.map(async ({ template, port }) => {
        const child = await this.run(template, port);
        const { httpGet } = template.spec.containers[0].readinessProbe;
        const probe = new ApiClient(`http://127.0.0.1:${port}`);
        const isReady = () => (httpGet ? probe.ok('GET', httpGet.path) : probe.get('/'));
        await eventually(() => !child.running || isReady(), 180_000);
        if (!child.running) throw new Error(child.output);
      }),
    );
  }

  async stop() {
    await Promise.all(this.running.splice(0).map((child) => child.stop('SIGKILL')));
  }

  private async run({ metadata, spec }, port) {
    // Admission, and so the security standard, judges pods and not their templates.
    const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { ...metadata, name: 'judged' }, spec };
    await this.cluster.create(pod, '--dry-run=server');

    const [{ command, args, env = [] }] = spec.containers;
    const dir = mkdtempSync(join(this.cluster.dir, 'pod-'));
    const here = (text) =>
      text
        .replace('/etc/surehook', dir)
        .replace('/tmp/nginx.pid', `${dir}/nginx.pid`)
        .replace('http {', `http { ${TEMP_PATHS.map((name) => `${name}_temp_path ${dir}/${name};`).join(' ')}`)
        .replace('listen 8080', `listen 127.0.0.1:${port}`)
        .replace(/server ([\w-]+):8080/g, (_, service) => `server 127.0.0.1:${this.ports[service]}`)
        .replace('daemon off;', 'daemon off; master_process off;');
    for (const { configMap } of (spec.volumes ?? []).filter((volume) => volume.configMap)) {
      const { data } = await this.cluster.get('configmap', configMap.name);
      for (const [name, text] of Object.entries(data)) writeFileSync(join(dir, name), here(text));
    }

    const variables = {};
    for (const { name, value, valueFrom } of env) {
      variables[name] = valueFrom ? await this.secret(valueFrom.secretKeyRef) : here(value.replaceAll('$$', '$'));
    }
    const child = command
      ? new Child(command[0], command.slice(1).map(here))
      : spawnCli(args, { ...variables, SUREHOOK_HOST: '127.0.0.1', SUREHOOK_PORT: String(port) });
    this.running.push(child);
    return child;
  }

  private async secret({ name, key }) {
    return atob((await this.cluster.get('secret', name)).data[key]);
  }
}
