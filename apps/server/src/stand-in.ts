import { OperatorError, type Settings } from '#surehook/runtime';
import { once } from 'node:events';
import { createServer, type ServerResponse, STATUS_CODES } from 'node:http';

export function cannotListen({ env }: Settings, error: NodeJS.ErrnoException): never {
  if (!error.syscall) throw error;
  throw new OperatorError(
    `Cannot listen on SUREHOOK_HOST ${env.SUREHOOK_HOST}, SUREHOOK_PORT ${env.SUREHOOK_PORT}: ${error.code}`,
  );
}

/**
 * Answers the probes while the services cannot start, so that the process is seen as alive and not ready. It listens
 * only once there is a fault: a gateway takes a refused connection to another copy, but passes a 503 on.
 */
export class StandIn {
  private fault = { part: '', cause: '' };
  private readonly server = createServer(({ url = '' }, response) => this.answer(url.split('?')[0]!, response));

  constructor(private readonly settings: Settings) {}

  async report(part: string, cause: string): Promise<void> {
    this.fault = { part, cause };
    if (this.server.listening) return;
    const { SUREHOOK_HOST: host, SUREHOOK_PORT: port } = this.settings.env;
    await once(this.server.listen(port, host), 'listening').catch((error) => cannotListen(this.settings, error));
  }

  async close(): Promise<void> {
    if (!this.server.listening) return;
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private answer(path: string, response: ServerResponse): void {
    response.setHeader('connection', 'close');
    if (path === '/healthz') {
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ status: 'ok' }));
      return;
    }
    const { part, cause } = this.fault;
    const problem =
      path === '/readyz'
        ? { code: 'not_ready', detail: `${part}: ${cause}`, faults: { [part]: cause } }
        : { code: 'unavailable', detail: 'Surehook is starting; try again' };
    response
      .writeHead(503, { 'content-type': 'application/problem+json', 'retry-after': '1' })
      .end(JSON.stringify({ title: STATUS_CODES[503], status: 503, ...problem }));
  }
}
