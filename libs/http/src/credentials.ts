import type { Role } from './caller';

export interface StoredKey {
  id: string;
  hash: string;
  name: string | null;
  role: Role;
  tenant_id: string | null;
  endpoint_id: string | null;
}

/** The first goes up when a tenant is erased, and the second when its portal links are ended. */
export interface LinkTerms {
  generation: number;
  epoch: number;
}

/** What this library needs to know of the stored keys and tenants. The server provides it. */
export abstract class Credentials {
  /** Those that have not expired. Finding a key counts as a use of it. */
  abstract findKeys(hashes: string[]): Promise<StoredKey[]>;
  abstract linkTermsOf(tenantId: string): Promise<LinkTerms>;
  abstract isLinkEnded(id: string): Promise<boolean>;
}
