import type { components } from '#surehook/sdk';
import { RATE_KEY, rateOf, type SvixApplication, tenantFrom } from '#surehook/svix';
import { z } from 'zod';
import { notImplemented, unless, unprocessable } from '../errors';
import { Metadata, rates, Switch, uidOf } from '../fields';
import { idOf, listPage, paging } from '../paging';
import { type Call, type Route, WithStatus } from '../route';

type Tenant = components['schemas']['Tenant'];

export const ApplicationIn = z.object({
  name: z.string().min(1),
  uid: uidOf('app_').nullish(),
  metadata: Metadata.optional(),
  ...rates,
});
const ApplicationPatch = ApplicationIn.partial();

const Creating = z.object({ get_if_exists: Switch.default(false) });
const Listing = z.looseObject(paging);

/** A tenant that was not made as an application has its own id as both the id and the uid. */
function present({ id, alias, uid, name, metadata, created_at, updated_at }: Tenant): SvixApplication & { id: string } {
  const { [RATE_KEY]: rate, ...own } = metadata ?? {};
  const throttleRate = Number(rate) || null;
  const times = { createdAt: created_at, updatedAt: updated_at };
  return {
    id: alias ?? id,
    uid: uid ?? (alias ? undefined : id),
    name: name ?? id,
    rateLimit: throttleRate ?? undefined,
    throttleRate,
    metadata: own,
    ...times,
  };
}

export function findTenant({ api, names }: Call, name = names.app): Promise<Tenant> {
  return api.call('get', '/v1/tenant-lookup/{id}', { path: { id: name } });
}

function create({ api }: Call, application: SvixApplication, onceKey?: string): Promise<Tenant> {
  return api.call('post', '/v1/tenants', { body: tenantFrom(application), onceKey });
}

function change({ api }: Call, { id }: Tenant, body: Partial<ReturnType<typeof tenantFrom>>): Promise<Tenant> {
  return api.call('patch', '/v1/tenants/{id}', { path: { id }, body });
}

/** For the operations that take an `application` to create if the path names none. Two of them may race to do so. */
export async function createAlong(call: Call, application: SvixApplication): Promise<void> {
  if (application.uid !== call.names.app) {
    const type = application.uid ? 'application_uid_mismatch' : 'application_uid_missing';
    throw unprocessable(['body', 'application', 'uid'], 'must be the uid that is in the path', type);
  }
  await create(call, application).catch(unless('name_conflict'));
}

export const APPLICATIONS: Route[] = [
  {
    method: 'GET',
    path: '/app',
    answer(call: Call): Promise<object> {
      const { order = 'asc', limit, iterator, ...others } = call.query(Listing);
      const exclusion = Object.keys(others).find(
        (name) => name.startsWith('exclude_apps_') && /^true$/i.test(`${others[name]}`),
      );
      if (exclusion) throw notImplemented(`the filter ${exclusion}`);
      return listPage({ order, limit, iterator }, idOf, async (stretch) => {
        const page = await call.api.call('get', '/v1/tenants', { query: { ...stretch, sort: 'alias' } });
        return { ...page, data: page.data.map(present) };
      });
    },
  },
  {
    method: 'POST',
    path: '/app',
    async answer(call: Call): Promise<object> {
      const application = call.body(ApplicationIn);
      const { get_if_exists } = call.query(Creating);
      const creating = create(call, application, call.onceKey);
      const made = await (get_if_exists ? creating.catch(unless('name_conflict')) : creating);
      return made ? new WithStatus(201, present(made)) : present(await findTenant(call, application.uid!));
    },
  },
  { method: 'GET', path: '/app/:app', answer: async (call) => present(await findTenant(call)) },
  {
    method: 'PUT',
    path: '/app/:app',
    async answer(call: Call): Promise<object> {
      const application = call.body(ApplicationIn);
      const tenant = await findTenant(call).catch(unless('not_found'));
      if (!tenant) return new WithStatus(201, present(await create(call, application)));
      return present(await change(call, tenant, tenantFrom(application)));
    },
  },
  {
    method: 'PATCH',
    path: '/app/:app',
    async answer(call: Call): Promise<object> {
      const patch = call.body(ApplicationPatch);
      const tenant = await findTenant(call);
      const [before, rate] = [present(tenant), rateOf(patch)];
      // The rate is kept in the metadata, so a change of either writes both.
      const { metadata } = tenantFrom({
        name: before.name,
        metadata: patch.metadata ?? before.metadata,
        throttleRate: rate === undefined ? before.throttleRate : rate,
      });
      const isTouched = patch.metadata !== undefined || rate !== undefined;
      return present(await change(call, tenant, { name: patch.name, uid: patch.uid, ...(isTouched && { metadata }) }));
    },
  },
  {
    method: 'DELETE',
    path: '/app/:app',
    answer: async (call) => call.api.call('delete', '/v1/tenants/{id}', { path: { id: (await findTenant(call)).id } }),
  },
];
