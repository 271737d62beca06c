import type { ConfirmChannel, Options } from 'amqplib';
import type { Socket } from 'node:net';
import type { BrokerClient } from '../brokers/broker-connections';
import { type AmqpConnection, confirmChannelOf, connectionOver, type Login, logIn } from './amqplib';

/** What the broker made of a message. `blocked`: it was not sent, since the broker is short of memory or disk. */
export type Confirmation = 'confirmed' | 'returned' | 'declined' | 'blocked';

export interface Publication {
  exchange: string;
  routingKey: string;
  body: Buffer;
  properties: Options.Publish & { messageId: string };
}

interface Unconfirmed {
  messageId: string;
  returned?: true;
  reject(error: Error): void;
}

/** What a broker may send beyond twice what it was sent: it has only its greeting to say, and messages to return. */
const GREETING_BYTES = 256 * 1024;

/** One connection and one channel, on which many messages await their confirms at once. Any fault ends both. */
export class Publisher implements BrokerClient {
  private readonly connection: AmqpConnection;
  private channel!: ConfirmChannel;
  private readonly unconfirmed = new Set<Unconfirmed>();
  private published = 0;
  private confirmedBytes = 0;
  private blocked = false;

  private constructor(private readonly socket: Socket) {
    this.catchListeners();
    this.connection = connectionOver(socket)
      .on('error', this.end)
      .on('close', (error?: Error) => this.end(error ?? new Error('the broker closed the connection')))
      .on('blocked', () => (this.blocked = true))
      .on('unblocked', () => (this.blocked = false));
  }

  static async open(socket: Socket, login: Login): Promise<Publisher> {
    const publisher = new Publisher(socket);
    await logIn(publisher.connection, login);
    publisher.vetFrames();
    publisher.channel = await confirmChannelOf(publisher.connection);
    publisher.channel.on('error', publisher.end).on('return', ({ properties }) => publisher.noteReturn(properties));
    return publisher;
  }

  /** Rejects if the channel or the connection ends first. */
  publish({ exchange, routingKey, body, properties }: Publication): Promise<Confirmation> {
    if (this.blocked) return Promise.resolve('blocked');
    return new Promise((resolve, reject) => {
      const message: Unconfirmed = { messageId: properties.messageId, reject };
      this.channel.publish(exchange, routingKey, body, { ...properties, mandatory: true }, (error?: Error) => {
        // amqplib says this before it says why, and `end` follows with the reason.
        if (error?.message === 'channel closed') return;
        // Otherwise a broker could have us queue messages without end, by confirming them unread.
        this.confirmedBytes += body.length;
        if (this.confirmedBytes > this.socket.bytesWritten) return this.end(new Error('it confirms without reading'));
        this.unconfirmed.delete(message);
        resolve(error ? 'declined' : message.returned ? 'returned' : 'confirmed');
      });
      this.published++;
      this.unconfirmed.add(message);
    });
  }

  leave(): void {
    if (!this.socket.destroyed) this.connection.close();
  }

  /** A message that no queue took comes back before its confirm. */
  private noteReturn({ messageId }: { messageId?: string }): void {
    const message = [...this.unconfirmed].find((each) => each.messageId === messageId && !each.returned);
    if (message) message.returned = true;
  }

  private readonly end = (error: Error): void => {
    for (const { reject } of this.unconfirmed) reject(error);
    this.unconfirmed.clear();
    this.socket.destroy(error);
  };

  /** amqplib reads inside the socket's listeners, and what it throws there during the login would end the process. */
  private catchListeners(): void {
    const { socket } = this;
    const emit = socket.emit.bind(socket) as (...args: unknown[]) => boolean;
    socket.emit = (...args: unknown[]): boolean => {
      if (args[0] === 'readable' && socket.bytesRead > GREETING_BYTES + 2 * socket.bytesWritten) {
        this.end(new Error('it sends far more than it is asked for'));
        return false;
      }
      try {
        return emit(...args);
      } catch (error) {
        this.end(error as Error);
        return true;
      }
    };
  }

  private vetFrames(): void {
    const accept = this.connection.accept.bind(this.connection);
    this.connection.accept = (frame) => {
      // amqplib would count up to the number that a confirm gives, and collect a returned body of any size.
      if ((frame.fields?.deliveryTag ?? 0) > this.published)
        throw new Error('it confirmed a message that was not sent');
      if (!frame.content) accept(frame.size ? { ...frame, size: 0 } : frame);
    };
  }
}
