import type { DestinationDescription } from './description';

const TOPIC_PATH = /^\/[\w.-]{1,249}$/;

export const kafka: DestinationDescription = {
  url: {
    protocols: ['kafkas:', 'kafka:'],
    credentials: false,
    flaw: ({ pathname, search, hash }) =>
      TOPIC_PATH.test(pathname + search + hash)
        ? undefined
        : 'must end in a topic of letters, digits, dots, dashes and underscores, as in kafkas://broker:9093/invoices',
  },
  options: {},
  auth: { types: ['sasl'] },
  // A record has one key, and a batch has many subjects.
  refuses: ['batch'],
};
