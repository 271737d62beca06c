import { createHmac } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { Consumer, type KafkaClient } from '#surehook/kafka';
import { type ApiClient, eventually, listen } from '#surehook/testing';
import type { Checker, Subscriber } from './checker';
import type { Random } from './random';
import type { Temper } from './tempers';

const TOPIC = 'received';
/** All Kafka endpoints share the topic, so each names itself in this header. */
const PLACE = 'chaos-place';
const ORDERED_ANSWERS = [...Array<204>(18).fill(204), 500, 'reset'] as const;
const FLAKY_ANSWERS = [204, 204, 204, 204, 204, 500, 503, 'reset'] as const;

export interface Endpoint extends Subscriber {
  secret: string;
  temper: Temper;
}

/** Each tenant's endpoints, which report all they get to the checker. */
export class Receivers {
  readonly endpoints: Endpoint[] = [];
  /** Once set, every endpoint is healthy. */
  mended = false;
  /** Once set, ordered endpoints refuse nothing. A long line would else take a retry's delay for every tenth event. */
  hurried = false;
  private port = 0;
  private topicUrl = '';
  private consumer?: Consumer;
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

  async listen(kafka: KafkaClient, brokers: string[]): Promise<void> {
    this.port = await listen(this.server);
    await kafka.ensureTopics([{ name: TOPIC, partitions: 2 }]);
    this.topicUrl = `kafka://${brokers[0]}/${TOPIC}`;
    const subscription = { group: TOPIC, topics: [TOPIC], pace: 'relaxed' as const };
    this.consumer = new Consumer({ brokers, sessionTimeoutMs: 30_000 }, TOPIC, subscription, async (records) => {
      for (const { headers, value } of records) {
        const texts = Object.fromEntries(Object.entries(headers).map(([name, bytes]) => [name, String(bytes)]));
        this.report(this.endpoints[Number(texts[PLACE])]!, texts, String(value), true);
      }
    });
  }

  /** For one tenant at a time, since an endpoint is known by its place in the list. */
  async register(api: ApiClient, tenant: string, tempers: Record<string, Temper>): Promise<void> {
    for (const [name, temper] of Object.entries(tempers)) {
      const { prefix, subject, ordering } = temper;
      const place = String(this.endpoints.length);
      const fields = {
        tenant_id: tenant,
        ordering,
        event_types: prefix ? [`${prefix}*`] : undefined,
        filter: subject && { subject },
        ...temper.fields,
        ...(temper.isTopic
          ? { destination: 'kafka', url: this.topicUrl, headers: { [PLACE]: place } }
          : { url: `http://127.0.0.1:${this.port}/${place}` }),
      };
      const { id, secret } = await eventually(async () => {
        const { status, body, text } = await api.post('/v1/endpoints', fields, { 'idempotency-key': name });
        if (status >= 300) throw new Error(`Creating an endpoint gave ${status}: ${text}`);
        return body;
      });
      const wants: Subscriber['wants'] = (event) =>
        event.type.startsWith(prefix) && (!subject || event.subject === subject);
      const endpoint = { id, secret, tenant, temper, ordering, wants, name: `${tenant}/${name}` };
      this.endpoints.push(endpoint);
      this.checker.subscribe(endpoint);
    }
  }

  async close(): Promise<void> {
    this.server.close().closeAllConnections();
    await this.consumer?.close();
  }

  private answer({ url, headers }: IncomingMessage, body: string, response: ServerResponse): void {
    const endpoint = this.endpoints[Number(url!.slice(1))]!;
    const answers = this.mended ? undefined : endpoint.temper.answers;
    const answer = this.choose(answers, `${url} ${headers['webhook-id']}`);
    this.report(endpoint, headers as Record<string, string>, body, answer === 204);
    if (answer === 'reset') response.destroy();
    else if (answers === 'slow') setTimeout(() => response.writeHead(answer).end(), this.random.between(200, 2000));
    else response.writeHead(answer).end();
  }

  private report(endpoint: Endpoint, headers: Record<string, string>, body: string, taken: boolean): void {
    const id = headers['webhook-id']!;
    if (!isSigned(endpoint.secret, headers, body)) {
      this.checker.violation(`${id} reached ${endpoint.name} with a bad signature`);
    }
    for (const member of endpoint.temper.unpack?.(body) ?? [body]) {
      this.checker.received(endpoint, id.startsWith('batch_') ? JSON.parse(member).id : id, member, taken);
    }
  }

  private choose(answers: Temper['answers'], delivery: string): number | 'reset' {
    if (answers === 'dead') return 500;
    if (answers === 'flaky') return this.random.pick(FLAKY_ANSWERS);
    if (answers !== 'refuses once' || this.hurried || this.refused.has(delivery)) return 204;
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
