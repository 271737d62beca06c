import { Injectable } from '@nestjs/common';
import { Conflict, type EndpointStatus, Forbidden, Invalid, requireTenant, tenantScope } from '#surehook/domain';
import { type Caller, decodeCursor, type Page, toPage } from '#surehook/http';
import { setFirstStatus } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { newId, Settings } from '#surehook/runtime';
import { Shaper } from '#surehook/transform';
import { hash } from 'node:crypto';
import { type EntityManager, IsNull, MoreThan } from 'typeorm';
import { z } from 'zod';
import { claimTenant } from '../tenants/claim-tenant';
import { TenantRow } from '../tenants/tenant.entity';
import { applyChange, type OpenEndpoint, type Rules } from './apply-change';
import { shownHeaders, withHeaders } from './custom-headers';
import { refuseTakenName } from './endpoint-names';
import { keyColumns, keyFor } from './signing-keys';
import { recordView } from './signing-secrets';
import { announceRoutes, EndpointStore } from './endpoint-store';
import { type CreatedEndpoint, type Endpoint, type EndpointHeaders, presentSecret } from './endpoint.answers';
import { EndpointRow } from './endpoint.entity';
import type { EndpointChange, EndpointFilters, HeaderChanges, NewEndpoint, WithText } from './endpoint.requests';
import { presenterOf } from './pull-endpoints';
import { keepTransformation } from './transformation-versions';

@Injectable()
export class Endpoints {
  private readonly rules: Rules;

  constructor(
    private readonly database: Database,
    private readonly store: EndpointStore,
    private readonly settings: Settings,
    private readonly shaper: Shaper,
  ) {
    const { egress, env, publicUrl } = settings;
    this.rules = { allow: egress.allow, signatureHeader: env.SUREHOOK_SIGNATURE_HEADER, publicUrl };
  }

  /** The endpoint that a request asks for, checked and not yet stored. */
  async draft(
    caller: Caller,
    { tenant_id: named, ...request }: WithText<NewEndpoint>,
    idempotency_key?: string,
  ): Promise<OpenEndpoint> {
    const { id = newId('ep'), status = 'enabled', secret, signing, ...change } = request;
    // Ids are unique across tenants, so a tenant that could choose one would learn which others exist.
    if (request.id !== undefined && caller.role !== 'admin') {
      throw new Forbidden('forbidden', "Only an admin key may choose an endpoint's id; give a uid instead");
    }
    if (status !== 'enabled' && change.destination === 'pull') {
      throw Invalid.field('status', 'must be enabled for a pull endpoint, whose events wait until they are read');
    }
    const tenant_id = requireTenant(caller, named);
    const key = keyFor({ secret, signing }, 'hmac');
    const fresh: OpenEndpoint = {
      row: Object.assign(new EndpointRow(), { id, tenant_id, idempotency_key }, keyColumns(key)),
      secrets: { ...key, request: idempotency_key && hash('sha256', JSON.stringify(request)) },
    };
    applyChange(fresh, change, this.rules);
    this.store.seal(fresh);
    if (change.transformation) await this.shaper.check(tenant_id, change.transformation);
    return fresh;
  }

  async create(
    caller: Caller,
    request: WithText<NewEndpoint>,
    idempotency_key?: string,
  ): Promise<{ endpoint: CreatedEndpoint; isNew: boolean }> {
    const { status = 'enabled' } = request;
    const fresh = await this.draft(caller, request, idempotency_key);
    const stored = await this.database.orm.transaction((manager) => this.insertOnce(manager, caller, fresh, status));
    if (stored.secrets.request !== fresh.secrets.request) {
      throw new Conflict('idempotency_conflict', 'This Idempotency-Key created an endpoint from another request');
    }
    // A repeat shows today's secret, which may not be the one that the first answer had.
    if (stored !== fresh) await recordView(this.database, caller, stored.row);
    const endpoint = { ...(await this.get(caller, stored.row.id)), ...presentSecret(stored.secrets) };
    return { endpoint, isNew: stored === fresh };
  }

  async get(caller: Caller, id: string): Promise<Endpoint> {
    const row = await this.store.find(caller, id);
    return (await presenterOf(this.database.lists.of(row.tenant_id), this.settings.publicUrl, [row]))(row);
  }

  async list(
    caller: Caller,
    { uid, status, health, cursor, limit, ...filters }: EndpointFilters,
  ): Promise<Page<Endpoint>> {
    const tenant_id = tenantScope(caller, filters.tenant_id);
    const query = this.store.query().andWhere({ endpoint: MoreThan(decodeCursor(z.int32(), cursor) ?? 0) });
    if (tenant_id) query.andWhere({ tenant_id });
    if (caller.endpointId) query.andWhere({ id: caller.endpointId });
    if (uid) query.andWhere({ uid });
    if (status) query.andWhere('health.status = :status', { status });
    if (health) query.andWhere('(health.failure_streak > 0) = :failing', { failing: health === 'failing' });
    const rows = await query
      .orderBy('e.endpoint')
      .limit(limit + 1)
      .getMany();
    const present = await presenterOf(this.database.lists.of(tenant_id), this.settings.publicUrl, rows);
    return toPage(rows, limit, (row) => row.endpoint, present);
  }

  async update(caller: Caller, id: string, change: WithText<EndpointChange>): Promise<Endpoint> {
    if (change.transformation) await this.shaper.check((await this.get(caller, id)).tenant_id, change.transformation);
    await this.store.changeOpened(caller, id, 'endpoint.updated', (endpoint) =>
      applyChange(endpoint, change, this.rules),
    );
    return this.get(caller, id);
  }

  async headers(caller: Caller, id: string): Promise<EndpointHeaders> {
    const { row, secrets } = this.store.open(await this.store.find(caller, id));
    if (secrets.readable_headers) await recordView(this.database, caller, row);
    return { headers: shownHeaders(secrets) };
  }

  async changeHeaders(caller: Caller, id: string, { headers }: HeaderChanges): Promise<Endpoint> {
    await this.store.changeOpened(caller, id, 'endpoint.updated', (endpoint) =>
      applyChange(endpoint, { headers: withHeaders(endpoint.secrets, headers) }, this.rules),
    );
    return this.get(caller, id);
  }

  /** The row stays for the delivery log, with nothing secret in it. */
  delete(caller: Caller, id: string): Promise<void> {
    const wiped = { deleted_at: new Date(), sealed: null, idempotency_key: null, notify_emails: [], metadata: null };
    return this.store.change(caller, id, 'endpoint.deleted', (row) => Object.assign(row, wiped));
  }

  private async insertOnce(
    manager: EntityManager,
    caller: Caller,
    fresh: OpenEndpoint,
    status: EndpointStatus,
  ): Promise<OpenEndpoint> {
    const { tenant_id, idempotency_key } = fresh.row;
    await claimTenant(manager, tenant_id);
    const earlier = idempotency_key && (await manager.findOneBy(EndpointRow, { tenant_id, idempotency_key }));
    if (earlier) return this.store.open(earlier);

    const { max_endpoints } = await manager.findOneByOrFail(TenantRow, { id: tenant_id });
    const most = max_endpoints ?? this.settings.env.SUREHOOK_MAX_ENDPOINTS;
    if ((await manager.countBy(EndpointRow, { tenant_id, deleted_at: IsNull() })) >= most) {
      const setBy = max_endpoints === null ? 'SUREHOOK_MAX_ENDPOINTS' : 'limits.max_endpoints';
      throw new Invalid('too_many_endpoints', `This tenant may have at most ${most} endpoints (${setBy})`);
    }
    await manager.insert(EndpointRow, fresh.row).catch(refuseTakenName);
    if (status !== 'enabled') await setFirstStatus(manager, fresh.row.endpoint, status);
    await keepTransformation(manager, fresh.row);
    await announceRoutes(manager, tenant_id);
    const created = await this.store.query(manager).andWhere({ id: fresh.row.id }).getOneOrFail();
    await this.store.record(manager, caller, 'endpoint.created', null, created);
    return fresh;
  }
}
