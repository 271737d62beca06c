import { Health, Lifecycle, pause, Settings } from '#surehook/runtime';
import type { INestApplication } from '@nestjs/common';
import { type CustomTransportStrategy, type MessageHandler, Server } from '@nestjs/microservices';
import { isObservable, lastValueFrom } from 'rxjs';
import { type ConsumedRecord, Consumer, type Subscription } from '#surehook/kafka';
import { Kafka } from '../kafka';
import { KAFKA_TRANSPORT } from './consume';

/** Starts every `@Consume` method of an initialised app. It does not wait for Kafka: `/readyz` does. */
export async function connectConsumers(app: INestApplication): Promise<void> {
  await app.connectMicroservice({ strategy: new KafkaTransport(app) }).listen();
}

/** Nest's own Kafka transport is per message, and parses every key, value and header as JSON. */
class KafkaTransport extends Server implements CustomTransportStrategy {
  override readonly transportId = KAFKA_TRANSPORT;
  private readonly consumers: Consumer[] = [];

  constructor(private readonly app: INestApplication) {
    super();
  }

  listen(listening: () => void): void {
    for (const handler of this.messageHandlers.values()) {
      const subscriptions = this.app.get<Subscription | Subscription[]>(handler.extras?.subscription);
      for (const subscription of [subscriptions].flat()) this.start(subscription, handler);
    }
    const lifecycle = this.app.get(Lifecycle);
    lifecycle.on('intake', () => this.consumers.forEach((consumer) => void consumer.stopIntake()));
    lifecycle.on('drain', () => this.drain());
    lifecycle.on('flush', () => this.close());
    listening();
  }

  async close(): Promise<void> {
    await Promise.all(this.consumers.map((consumer) => consumer.close()));
  }

  on(): never {
    throw new Error('The Kafka transport emits no events');
  }

  unwrap<T>(): T {
    return this.consumers as T;
  }

  private start(subscription: Subscription, handler: MessageHandler): void {
    const groupId = this.app.get(Kafka).group(subscription.group);
    const own = this.app.get(Settings).kafka;
    const access = { ...(subscription.cluster ?? own), sessionTimeoutMs: own.sessionTimeoutMs };
    const consumer = new Consumer(access, groupId, subscription, (records) => invoke(handler, records));
    this.app.get(Health).watch(`kafka group ${subscription.group}`, () => consumer.problem);
    this.consumers.push(consumer);
  }

  private async drain(): Promise<void> {
    const drained = new AbortController();
    await Promise.race([
      Promise.all(this.consumers.map((consumer) => consumer.stopIntake())),
      pause(this.app.get(Settings).env.SUREHOOK_SHUTDOWN_GRACE, drained.signal),
    ]);
    drained.abort();
  }
}

/** Not `Server.handleEvent`, which resolves even when the handler threw. The failure comes as an observable. */
async function invoke(handler: MessageHandler, records: ConsumedRecord[]): Promise<void> {
  const result: unknown = await handler(records);
  if (isObservable(result)) await lastValueFrom(result, { defaultValue: undefined });
}
