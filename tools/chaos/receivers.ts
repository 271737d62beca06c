import { createHmac } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { type ApiClient, listen } from '#surehook/testing';
import type { Checker, Subscriber } from './checker';
import type { Random } from './random';

/** What each tenant's four endpoints subscribe to. */
const SUBSCRIPTIONS = { healthy: '', flaky: 'invoice.', slow: 'report.', dead: 'refund.' };
const FLAKY_ANSWERS = [204, 204, 204, 204, 204, 500, 503, 'reset'] as const;

export interface Endpoint extends Subscriber {
  id: string;
  secret: string;
  temper: keyof typeof SUBSCRIPTIONS;
}

/** A healthy, a flaky, a slow and a dead endpoint for each tenant, which report all they get to the ledger. */
export class Receivers {
  readonly endpoints: Endpoint[] = [];
  /** Once set, every endpoint is healthy. */
  mended = false;
  private readonly server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    text(request).then(
      (body) => this.answer(request, body, response),
      // The sender was killed in mid-request.
      () => response.destroy(),
    );
  });

  constructor(
    private readonly checker: Checker,
    private readonly random: Random,
  ) {}

  async register(api: ApiClient, tenants: string[]): Promise<void> {
    const port = await listen(this.server);
    for (const tenant of tenants) {
      for (const [temper, prefix] of Object.entries(SUBSCRIPTIONS) as [Endpoint['temper'], string][]) {
        const url = `http://127.0.0.1:${port}/${this.endpoints.length}`;
        const event_types = prefix ? [`${prefix}*`] : undefined;
        const { id, secret } = await api.createEndpoint({ tenant_id: tenant, url, event_types });
        const wants = (type: string): boolean => type.startsWith(prefix);
        this.endpoints.push({ id, secret, tenant, temper, wants, name: `${tenant}/${temper}` });
      }
    }
    this.checker.subscribers.push(...this.endpoints);
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private answer({ url, headers }: IncomingMessage, body: string, response: ServerResponse): void {
    const endpoint = this.endpoints[Number(url!.slice(1))]!;
    const id = String(headers['webhook-id']);
    if (!isSigned(endpoint.secret, headers as Record<string, string>, body)) {
      this.checker.violation(`${id} reached ${endpoint.name} with a bad signature`);
    }
    const temper = this.mended ? 'healthy' : endpoint.temper;
    const answer = temper === 'dead' ? 500 : temper === 'flaky' ? this.random.pick(FLAKY_ANSWERS) : 204;
    this.checker.received(endpoint, id, body, answer === 204);
    if (answer === 'reset') response.destroy();
    else if (temper === 'slow') setTimeout(() => response.writeHead(answer).end(), this.random.between(200, 2000));
    else response.writeHead(answer).end();
  }
}

function isSigned(secret: string, headers: Record<string, string>, body: string): boolean {
  const timestamp = headers['webhook-timestamp'];
  const hex = createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex');
  const standard = new Webhook(secret).sign(headers['webhook-id']!, new Date(Number(timestamp) * 1000), body);
  return headers['surehook-signature'] === `t=${timestamp},v1=${hex}` && headers['webhook-signature'] === standard;
}
