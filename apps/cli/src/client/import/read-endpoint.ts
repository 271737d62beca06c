import { endpointFrom, type EndpointRequest, type SvixEndpoint } from '#surehook/svix';
import type { Import } from './copying';
import { path, SvixRefusal } from './svix-api';

export type EndpointOut = SvixEndpoint & { id: string; createdAt?: string; updatedAt?: string };

/** All that Svix tells of an endpoint. */
export interface FullEndpoint extends EndpointOut {
  /** The names of the headers whose values it does not give. */
  sensitive: string[];
  /** It signs with a private key, of which Svix gives only the public half. */
  hasKeyPair: boolean;
  transformation?: { code: string; hasVariables: boolean };
}

export const isPublicKey = (key: string): boolean => key.startsWith('whpk_');

export async function readEndpoint(job: Import, applicationId: string, listed: EndpointOut): Promise<FullEndpoint> {
  const base = path`/app/${applicationId}/endpoint/${listed.id}`;
  const { key } = await job.svix.get<{ key?: string }>(`${base}/secret`);
  // Surehook would make up a secret, and the receiver would refuse every webhook.
  if (!key) throw new SvixRefusal(200, 'it has no key', `${base}/secret`);
  const { headers, sensitive } = await job.svix.get<{ headers?: Record<string, string>; sensitive?: string[] }>(
    `${base}/headers`,
  );
  const hasKeyPair = isPublicKey(key);
  const transformation = await readTransformation(job, base);
  return {
    ...listed,
    secret: hasKeyPair ? undefined : key,
    headers,
    sensitive: sensitive ?? [],
    hasKeyPair,
    transformation,
  };
}

async function readTransformation(job: Import, base: string): Promise<FullEndpoint['transformation']> {
  if (job.lacksTransformations) return undefined;
  try {
    const { code, enabled, variables } = await job.svix.get<{ code?: string; enabled?: boolean; variables?: object }>(
      `${base}/transformation`,
    );
    return code && enabled ? { code, hasVariables: Object.keys(variables ?? {}).length > 0 } : undefined;
  } catch (error) {
    if (!(error instanceof SvixRefusal) || ![404, 501].includes(error.status)) throw error;
    // A 404 with a body may be about this endpoint alone.
    if (error.status === 501 || error.text === '') job.lacksTransformations = true;
    return undefined;
  }
}

export function requestFor(tenantId: string, theirs: FullEndpoint): EndpointRequest & { transformation?: string } {
  return { ...endpointFrom(tenantId, theirs), transformation: theirs.transformation?.code };
}
