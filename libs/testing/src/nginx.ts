import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Child, PACKAGE_ROOT } from '#surehook/local';
import { eventually } from './eventually';
import { ServiceProcess } from './service-process';

const TEMP_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** Real nginx with the committed configuration, but for the addresses that only Docker can give it. */
export async function startNginx(port: number, processes: ServiceProcess[]): Promise<{ stop(): Promise<void> }> {
  const dir = mkdtempSync(join(tmpdir(), 'surehook-gateway-'));
  cpSync(join(PACKAGE_ROOT, 'infra/gateway'), dir, { recursive: true });
  const edit = (file: string, change: (text: string) => string): void =>
    writeFileSync(join(dir, file), change(readFileSync(join(dir, file), 'utf8')));
  const servers = (service: string): string =>
    processes
      .filter((copy) => copy.runs(service))
      .map((copy) => `server 127.0.0.1:${copy.port};`)
      .join(' ');
  edit('upstreams.conf', (text) =>
    text.replace(/^resolver .*/m, '').replace(/server (\w+):8080 resolve;/g, (_, service) => servers(service)),
  );
  edit('nginx.conf', (text) =>
    text
      .replace('/tmp/nginx.pid', 'nginx.pid')
      .replace('listen 8080', `listen 127.0.0.1:${port}`)
      .replace('http {', `http { ${TEMP_PATHS.map((name) => `${name}_temp_path ${name};`).join(' ')}`),
  );

  // With no workers, nginx keeps this user, who alone can read the folder.
  const args = ['-p', dir, '-c', 'nginx.conf', '-e', 'stderr', '-g', 'daemon off; master_process off;'];
  const nginx = new Child('nginx', args, { env: { PATH: `${process.env.PATH}:/usr/sbin` } });
  void nginx.exited.then(() => rmSync(dir, { recursive: true }));
  const answers = (): Promise<boolean> => fetch(`http://127.0.0.1:${port}/metrics`).then(Boolean);
  await eventually(() => !nginx.running || answers());
  if (!nginx.running) throw new Error(`nginx did not start: ${nginx.output}`);
  return { stop: async () => void (await nginx.stop()) };
}
