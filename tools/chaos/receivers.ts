import { createHmac } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { type ApiClient, eventually, listen } from '#surehook/testing';
import type { Checker, Subscriber } from './checker';
import type { Random } from './random';

/** What each tenant's endpoints subscribe to. */
const SUBSCRIPTIONS = {
  healthy: '',
  flaky: 'invoice.',
  slow: 'report.',
  dead: 'refund.',
  'by-subject': 'invoice.',
  'all-in-order': 'invoice.',
};
const ORDERINGS: Partial<Record<Endpoint['temper'], Subscriber['ordering']>> = {
  'by-subject': 'subject',
  'all-in-order': 'endpoint',
};
const ORDERED_ANSWERS = [...Array<204>(18).fill(204), 500, 'reset'] as const;
const FLAKY_ANSWERS = [204, 204, 204, 204, 204, 500, 503, 'reset'] as const;

export interface Endpoint extends Subscriber {
  secret: string;
  temper: keyof typeof SUBSCRIPTIONS;
}

/** A healthy, a flaky, a slow, a dead and two ordered endpoints for each tenant, which report all they get to the checker. */
export class Receivers {
  readonly endpoints: Endpoint[] = [];
  /** Once set, every endpoint is healthy. */
  mended = false;
  private port = 0;
  /** An ordered endpoint refuses no event twice, since a dead letter would rightly be overtaken. */
  private readonly refused = new Set<string>();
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

  async listen(): Promise<void> {
    this.port = await listen(this.server);
  }

  /** For one tenant at a time, since an endpoint's path is its place in the list. */
  async register(api: ApiClient, tenant: string): Promise<void> {
    for (const [temper, prefix] of Object.entries(SUBSCRIPTIONS) as [Endpoint['temper'], string][]) {
      const url = `http://127.0.0.1:${this.port}/${this.endpoints.length}`;
      const ordering = ORDERINGS[temper];
      const fields = { tenant_id: tenant, url, ordering, event_types: prefix ? [`${prefix}*`] : undefined };
      const { id, secret } = await eventually(async () => {
        const { status, body, text } = await api.post('/v1/endpoints', fields, { 'idempotency-key': temper });
        if (status >= 300) throw new Error(`Creating an endpoint gave ${status}: ${text}`);
        return body;
      });
      const wants = (type: string): boolean => type.startsWith(prefix);
      const endpoint = { id, secret, tenant, temper, ordering, wants, name: `${tenant}/${temper}` };
      this.endpoints.push(endpoint);
      this.checker.subscribers.push(endpoint);
    }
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
    const answer = this.choose(temper, `${url} ${id}`);
    this.checker.received(endpoint, id, body, answer === 204);
    if (answer === 'reset') response.destroy();
    else if (temper === 'slow') setTimeout(() => response.writeHead(answer).end(), this.random.between(200, 2000));
    else response.writeHead(answer).end();
  }

  private choose(temper: Endpoint['temper'], delivery: string): number | 'reset' {
    if (temper === 'dead') return 500;
    if (temper === 'flaky') return this.random.pick(FLAKY_ANSWERS);
    if (!ORDERINGS[temper] || this.refused.has(delivery)) return 204;
    const answer = this.random.pick(ORDERED_ANSWERS);
    if (answer !== 204) this.refused.add(delivery);
    return answer;
  }
}

function isSigned(secret: string, headers: Record<string, string>, body: string): boolean {
  const timestamp = headers['webhook-timestamp'];
  const hex = createHmac('sha256', secret).update(`${timestamp}.${body}`).digest('hex');
  const standard = new Webhook(secret).sign(headers['webhook-id']!, new Date(Number(timestamp) * 1000), body);
  return headers['surehook-signature'] === `t=${timestamp},v1=${hex}` && headers['webhook-signature'] === standard;
}
