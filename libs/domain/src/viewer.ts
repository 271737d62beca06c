import { Invalid, NotFound } from './refusals';

export interface Viewer {
  /** The only tenant that it may see. Absent for operators, and for a publish key that may publish for all. */
  tenantId?: string;
  /** The only one of that tenant's endpoints that it may see. */
  endpointId?: string;
}

/** The tenant that a request is confined to: the key's own, the one named, or for the admin none. */
export function tenantScope(viewer: Viewer, named?: string): string | undefined {
  if (named !== undefined && !maySee(viewer, named)) throw new NotFound('tenant');
  return viewer.tenantId ?? named;
}

export function requireTenant(viewer: Viewer, named?: string): string {
  const tenantId = tenantScope(viewer, named);
  if (tenantId === undefined) throw Invalid.field('tenant_id', 'is required');
  return tenantId;
}

export function maySee(viewer: Viewer, tenantId: string): boolean {
  return viewer.tenantId === undefined || viewer.tenantId === tenantId;
}

export function maySeeEndpoint(viewer: Viewer, tenantId: string, endpointId: string): boolean {
  return maySee(viewer, tenantId) && (viewer.endpointId ?? endpointId) === endpointId;
}
