/*
 * Opens amqplib's confirm channel over a socket that the dialer has vetted. Its public `connect` would resolve the host
 * and open a socket of its own, so this takes the two classes behind it, which is safe only because the version is pinned.
 */
/* eslint-disable @typescript-eslint/no-require-imports */
import type { ChannelModel, ConfirmChannel } from 'amqplib';
import type { EventEmitter } from 'node:events';
import type { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

export interface Login {
  vhost: string;
  /** `user:password`. Without it, the client certificate is the login. */
  credentials?: string;
}

/** A method, the header of a message, or a part of its body. */
export interface Frame {
  fields?: { deliveryTag?: number };
  size?: number;
  content?: Buffer;
}

export interface AmqpConnection extends EventEmitter {
  open(fields: object, opened: (error: Error | null) => void): void;
  /** Takes each frame that arrives, once it is open. */
  accept(frame: Frame): void;
  close(): void;
}

/** RabbitMQ's own default. */
const FRAME_BYTES = 128 * 1024;

/** Loaded when first used. */
const internal = (name: string): ReturnType<typeof require> =>
  require(join(dirname(require.resolve('amqplib')), 'lib', name));

export const connectionOver = (socket: Socket): AmqpConnection => new (internal('connection').Connection)(socket);

export function logIn(connection: AmqpConnection, { vhost, credentials }: Login): Promise<void> {
  return promisify(connection.open).call(connection, {
    clientProperties: {
      product: 'Surehook',
      capabilities: { 'basic.nack': true, 'connection.blocked': true, authentication_failure_close: true },
    },
    mechanism: credentials === undefined ? 'EXTERNAL' : 'PLAIN',
    response: Buffer.from(credentials === undefined ? '' : `\0${credentials.replace(':', '\0')}`),
    locale: 'en_US',
    channelMax: 1,
    frameMax: FRAME_BYTES,
    maxFrameSize: FRAME_BYTES,
    // An attempt has its deadline, and an idle connection is soon closed.
    heartbeat: 0,
    virtualHost: vhost,
    capabilities: '',
    insist: 0,
  });
}

export function confirmChannelOf(connection: AmqpConnection): Promise<ConfirmChannel> {
  const model: ChannelModel = new (internal('channel_model').ChannelModel)(connection);
  // It repeats the connection's own errors, and would throw them with nobody listening.
  model.on('error', () => undefined);
  return model.createConfirmChannel();
}
