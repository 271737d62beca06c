import type { components, Surehook } from '#surehook/sdk';
import { withApi } from './connect';
import type { ApiOptions } from './options';
import { report, Table } from './output';

type Key = components['schemas']['Key'];

export interface KeyOptions extends ApiOptions {
  role: Key['role'];
  name?: string;
  tenant?: string;
  endpoint?: string;
  description?: string;
  expiresIn?: number;
}

/** Takes the key's id. */
type Action = (api: Surehook, id: string, options: KeyOptions) => Promise<void>;

function row({ id, name, role, session, tenant_id, endpoint_id, last_used_at, expires_at }: Key): (string | null)[] {
  const note = session ? 'session' : endpoint_id;
  return [id, name, note ? `${role} (${note})` : role, tenant_id, last_used_at, expires_at];
}

const actions = {
  async list(api, _, options) {
    const found: Key[] = [];
    const query = { tenant_id: options.tenant, endpoint_id: options.endpoint, limit: 1000 };
    for await (const key of api.list('/v1/keys', { query })) found.push(key);
    const table = new Table(['ID', 'NAME', 'ROLE', 'TENANT', 'LAST USED', 'EXPIRES']);
    report(options, found, table.render(found.map(row)).trimEnd() || 'No keys.');
  },
  async create(api, _, options) {
    const { role, name, tenant: tenant_id, endpoint: endpoint_id, description, expiresIn } = options;
    const expires_at = expiresIn === undefined ? undefined : new Date(Date.now() + expiresIn).toISOString();
    const made = await api.post('/v1/keys', { body: { role, name, tenant_id, endpoint_id, description, expires_at } });
    report(options, made);
  },
  async delete(api, id, options) {
    await api.delete('/v1/keys/{id}', { path: { id } });
    report(options, { id, deleted: true }, `Deleted ${id}.`);
  },
} satisfies Record<string, Action>;

export type ActionName = keyof typeof actions;

export function keys(name: ActionName, id: string, options: KeyOptions): Promise<void> {
  return withApi(options, (api) => actions[name](api, id, options));
}
