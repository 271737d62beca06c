import { unescape } from 'node:querystring';
import type { DestinationDescription } from './description';

/** AMQP gives a virtual host, an exchange and a routing key one byte for their length. */
export const fitsAmqpName = (name: string): boolean => Buffer.byteLength(name) <= 255;

export const vhostOf = ({ pathname }: URL): string => unescape(pathname.slice(1)) || '/';

export const rabbitmq: DestinationDescription = {
  url: {
    protocols: ['amqps:', 'amqp:'],
    credentials: 'required',
    flaw(url) {
      if (url.search || url.hash) return 'must end in its virtual host: give the exchange in options';
      return fitsAmqpName(vhostOf(url)) ? undefined : 'must have a virtual host of at most 255 bytes';
    },
  },
  options: { exchange: 'optional' },
  auth: { types: [] },
  // A message has one routing key, and a batch has many types.
  refuses: ['batch'],
};
