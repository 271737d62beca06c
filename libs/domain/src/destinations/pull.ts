import type { DestinationDescription } from './description';

/** Its reader gets the full events of the feed, in order and in pages. No request is made, so none can be shaped or fail. */
export const pull: DestinationDescription = {
  options: {},
  auth: { types: [] },
  refuses: [
    'batch',
    'header_prefix',
    'headers',
    'legacy_signature',
    'max_concurrency',
    'notify_emails',
    'ordering',
    'payload',
    'rate_limit',
    'signing',
    'timeout',
    'tls',
    'transformation',
  ],
};
