import { ConcurrentIndex } from '#surehook/postgres';

/** The search for certificates that expire reads only the endpoints that have one. */
export class EndpointsWithTls1798400002401 extends ConcurrentIndex {
  readonly index = {
    name: 'endpoints_with_tls',
    table: 'surehook_control.endpoints',
    on: '(endpoint) WHERE tls IS NOT NULL AND deleted_at IS NULL',
  } as const;
}
