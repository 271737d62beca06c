import { Injectable } from '@nestjs/common';
import {
  type BatchSetting,
  type DestinationName,
  type DestinationOptions,
  type EndpointSecrets,
  type HeaderPrefix,
  type LegacySignature,
  type Ordering,
  type PayloadForm,
  sealOwnerOf,
  type Transformation,
} from '#surehook/domain';
import { revisionOf, transformationAt } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { duration, Keyring, log } from '#surehook/runtime';
import { LRUCache } from 'lru-cache';
import { type TlsIdentity, tlsIdentityOf } from '../destinations/http/tls-identity';

interface EndpointRow {
  endpoint: number;
  revision: string;
  id: string;
  tenant_id: string;
  url: string;
  destination: DestinationName;
  options: DestinationOptions | null;
  ordering: Ordering;
  payload: PayloadForm;
  transformation: Transformation | null;
  legacy_signature: LegacySignature | null;
  header_prefix: HeaderPrefix | null;
  timeout_ms: number | null;
  max_concurrency: number;
  rate_limit: number | null;
  sealed: string | null;
  batch_setting: BatchSetting | null;
}

export interface BatchLimits {
  maxEvents: number;
  maxWaitMs: number;
}

/** One revision of an endpoint, ready to be sent to. */
export interface Target extends EndpointRow {
  origin: string;
  path: string;
  batch?: BatchLimits;
  /** Absent once the endpoint is deleted, or if no encryption key opens them. */
  secrets?: EndpointSecrets;
  identity?: TlsIdentity;
}

export const pathOf = ({ pathname, search }: URL): string => pathname + search;

const batchLimits = ({ batch_setting: batch }: EndpointRow): BatchLimits | undefined =>
  batch ? { maxEvents: batch.max_events, maxWaitMs: duration.parse(batch.max_wait) } : undefined;

const READ_ENDPOINTS = {
  name: 'read_targets',
  text: `SELECT endpoint, ${revisionOf('p')} AS revision, id, tenant_id, url, payload, legacy_signature, timeout_ms, max_concurrency,
                rate_limit, sealed, batch AS batch_setting, destination, options, header_prefix, ordering,
                ${transformationAt('p.endpoint', 'p.transformation_version')} AS transformation
         FROM surehook.endpoints p WHERE endpoint = ANY($1)`,
};

/** Each batch of jobs brings its endpoints' revisions, so this cache needs no invalidation. */
@Injectable()
export class Targets {
  private readonly cache = new LRUCache<number, Target>({
    max: 20_000,
    maxSize: 32 * 1024 * 1024,
    sizeCalculation: ({ transformation, identity, sealed }) =>
      1 + (transformation?.source.length ?? 0) + (identity ? 2 * sealed!.length : 0),
  });

  constructor(
    private readonly database: Database,
    private readonly keyring: Keyring,
  ) {}

  /** Each endpoint at that revision, or as it is now if it has changed again. An erased one is left out. */
  async at(revisions: Map<number, string>): Promise<Map<number, Target>> {
    const targets = new Map<number, Target>();
    const stale: number[] = [];
    for (const [endpoint, revision] of revisions) {
      const cached = this.cache.get(endpoint);
      if (cached?.revision === revision) targets.set(endpoint, cached);
      else stale.push(endpoint);
    }
    if (stale.length === 0) return targets;
    for (const row of await this.database.hot.query<EndpointRow>(READ_ENDPOINTS, [stale])) {
      const url = new URL(row.url);
      const secrets = this.open(row);
      const target = {
        ...row,
        // Not `url.origin`, which a broker's URL lacks.
        origin: `${url.protocol}//${url.host}`,
        path: pathOf(url),
        secrets,
        identity: tlsIdentityOf(row.id, secrets?.tls),
        batch: batchLimits(row),
      };
      this.cache.set(row.endpoint, target);
      targets.set(row.endpoint, target);
    }
    return targets;
  }

  private open({ id, destination, sealed }: EndpointRow): EndpointSecrets | undefined {
    try {
      return sealed === null ? undefined : this.keyring.open<EndpointSecrets>(sealed, sealOwnerOf({ id, destination }));
    } catch (err) {
      log.error({ err, endpoint_id: id }, "cannot decrypt an endpoint's secrets, so its deliveries wait");
      return undefined;
    }
  }
}
