import { fitsAmqpName, usesTls, vhostOf } from '#surehook/domain';
import type { Socket } from 'node:net';
import type { Target } from '../../attempt/targets';
import type { BrokerConnections } from '../brokers/broker-connections';
import { connectionFailed, failed, loginFailed } from '../brokers/broker-failure';
import { type Destination, headersOf, headOf, type Message, type Outcome, tooLarge } from '../destination';
import { type Confirmation, type Publication, Publisher } from './publisher';

/** amqplib encodes a message's headers in a buffer of 64 KiB. */
const MAX_HEADER_BYTES = 60_000;

/** Publishes each message, persistent and mandatory, with its event's type as the routing key. */
export class RabbitMqDestination implements Destination {
  constructor(private readonly connections: BrokerConnections) {}

  async send(message: Message, target: Target): Promise<Outcome> {
    const publication = publicationOf(message, target);
    const flaw = flawOf(publication, message);
    if (flaw) return { ...failed('rejected', flaw), retries: 'none', cause: 'too_large' };
    const start = (socket: Socket): Promise<Publisher> =>
      Publisher.open(socket, { vhost: vhostOf(new URL(target.url)), credentials: target.secrets!.credentials });
    return this.connections
      .attempt(target, message.timeoutMs, (use) =>
        use(brokerOf(target), start, (publisher) => publisher.publish(publication)),
      )
      .then(
        (confirmation) => outcomeOf(confirmation, publication),
        (error: Error) => outcomeOfError(error, message),
      );
  }
}

function brokerOf({ origin }: Target): string {
  return /:\d+$/.test(origin) ? origin : `${origin}:${usesTls(new URL(origin).protocol) ? 5671 : 5672}`;
}

function publicationOf(message: Message, { options }: Target): Publication {
  const { type } = headOf(message);
  const headers = headersOf(message);
  const contentType = headers['content-type'];
  return {
    exchange: options?.exchange ?? '',
    routingKey: type,
    body: message.body,
    properties: { messageId: message.id, type, contentType, headers, persistent: true },
  };
}

function flawOf({ routingKey, properties }: Publication, { headers }: Message): string | undefined {
  if (!fitsAmqpName(routingKey)) return "The event's type is too large for a routing key, which has at most 255 bytes";
  if (!fitsAmqpName(properties.contentType ?? '')) return 'The content type is too large: it may have 255 bytes';
  const bytes = headers.reduce((sum, text) => sum + text.length, 0);
  return bytes > MAX_HEADER_BYTES ? `The headers are too large: they may have ${MAX_HEADER_BYTES} bytes` : undefined;
}

function outcomeOf(confirmation: Confirmation, { exchange, routingKey }: Publication): Outcome {
  switch (confirmation) {
    case 'confirmed':
      return { kind: 'ok' };
    case 'returned': {
      const where = exchange ? `the exchange ${exchange}` : 'the default exchange';
      return failed('rejected', `Unroutable: ${where} has no queue for the routing key ${routingKey}`);
    }
    case 'declined':
      return failed('slow_down', 'RabbitMQ declined the message, as it does when a queue is full');
    case 'blocked':
      return failed('slow_down', 'RabbitMQ has blocked its publishers, since it is short of memory or disk');
  }
}

/** amqplib tells its errors apart only by their words. */
function outcomeOfError(error: Error, { body }: Message): Outcome {
  const words = /with message "(.*)"$/s.exec(error.message)?.[1] ?? error.message;
  if (/^(Handshake terminated|SASL mechanism)/.test(error.message)) return loginFailed(words);
  if (error.message.startsWith('Expected ConnectionOpenOk')) {
    return loginFailed('the virtual host does not exist, or this user may not use it');
  }
  if (!error.message.startsWith('Channel closed by server')) return connectionFailed(error);
  // One message closes the channel for all that are on it.
  const most = Number(/larger than (?:configured )?max size (\d+)/.exec(words)?.[1]);
  if (body.length > most) return tooLarge(body.length, `the broker takes at most ${most}`);
  return failed(
    'rejected',
    most ? "RabbitMQ closed the channel over another message's size" : `RabbitMQ refused it: ${words}`,
  );
}
