import { z } from 'zod';
import { codeOf } from '../errors';
import type { Call, Route } from '../route';
import { ApplicationIn, createAlong, findTenant } from './applications';

const WEEK_SECONDS = 604_800;

const AccessIn = z.object({
  application: ApplicationIn.nullish(),
  expiry: z.int().min(1).max(WEEK_SECONDS).nullish(),
  readOnly: z.boolean().nullish(),
  capabilities: z.array(z.string()).nullish(),
  sessionId: z.string().nullish(),
});

async function grant(call: Call): Promise<object> {
  const { application, expiry, readOnly, capabilities, sessionId } = call.body(AccessIn);
  const { id } = await findTenant(call).catch(async (error) => {
    if (!application || codeOf(error) !== 'not_found') throw error;
    await createAlong(call, application);
    return findTenant(call);
  });
  const body = {
    lifetime: `${expiry ?? WEEK_SECONDS}s`,
    // A link may either change everything of its tenant, or nothing.
    read_only: readOnly || (capabilities?.includes('ManageEndpoint') ?? true) === false,
    actor: sessionId || undefined,
    create_tenant: false,
  };
  const { url, token } = await call.api.call('post', '/v1/tenants/{id}/portal-links', {
    path: { id },
    body,
    onceKey: call.onceKey,
  });
  return { url, token };
}

export const PORTAL_ACCESS: Route[] = [
  { method: 'POST', path: '/auth/app-portal-access/:app', answer: grant },
  { method: 'POST', path: '/auth/dashboard-access/:app', answer: grant },
  { method: 'POST', path: '/auth/logout', answer: ({ api }) => api.call('delete', '/v1/caller', {}) },
  {
    method: 'POST',
    path: '/auth/app/:app/expire-all',
    answer: async (call) =>
      call.api.call('delete', '/v1/tenants/{id}/portal-links', { path: { id: (await findTenant(call)).id } }),
  },
];
