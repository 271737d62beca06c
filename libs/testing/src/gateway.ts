import { Agent, createServer, request } from 'node:http';
import { listen } from './listen';
import { ServiceProcess } from './service-process';

/** Written apart from the generated gateway rules, so that tests hold the controllers to the design. First match wins. */
const OWNERS: [RegExp, string][] = [
  [/^\w+ \/api\/v1\//, 'ingest'],
  [/^POST \/v1\/events(\/|$)|\/v1\/endpoints\/[^/]+\/test$|\/v1\/(erasures|rejected-inputs|sources)/, 'ingest'],
  [/\/v1\/(dead-letters|replays)|\/v1\/deliveries\/[^/]+\/(replay|cancel)$/, 'recovery'],
  [/\/v1\/endpoints\/[^/]+\/(pause|disable|enable)$/, 'recovery'],
  [/\/v1\/(events|deliveries|attempts|audit)(\/|$)|\/v1\/endpoints\/[^/]+\/(stats|preview|attempts)$/, 'history'],
];

function ownerOf(method: string, target: string): string {
  const route = `${method} ${target.split('?')[0]}`;
  return OWNERS.find(([pattern]) => pattern.test(route))?.[1] ?? 'control';
}

/** Passes each request to a running copy of the service that owns its route, taking the copies in turn. */
export async function startGateway(port: number, processes: ServiceProcess[]): Promise<{ stop(): void }> {
  const agent = new Agent({ keepAlive: true });
  let turn = 0;
  const server = createServer((incoming, response) => {
    const { method, url: path, headers } = incoming;
    const owner = ownerOf(method!, path!);
    const copies = processes.filter((copy) => copy.running && copy.runs(owner));
    const copy = copies[turn++ % copies.length];
    if (!copy) return void response.writeHead(502).end(`${owner} is not running`);
    const upstream = request({ host: '127.0.0.1', port: copy.port, method, path, headers, agent }, (answer) => {
      answer.on('error', () => response.destroy()).pipe(response.writeHead(answer.statusCode!, answer.headers));
    });
    upstream.on('error', (error) =>
      response.headersSent ? response.destroy() : response.writeHead(502).end(`${error}`),
    );
    response.on('close', () => response.writableFinished || upstream.destroy());
    incoming.on('error', () => upstream.destroy()).pipe(upstream);
  });
  server.keepAliveTimeout = 60_000;
  server.on('close', () => agent.destroy());
  await listen(server, port);
  return { stop: () => server.close().closeAllConnections() };
}
