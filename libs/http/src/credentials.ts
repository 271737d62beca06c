import type { Role } from './caller';

export interface StoredKey {
  hash: string;
  role: Role;
  tenant_id: string | null;
}

/** What this library needs to know of the stored keys and tenants. The server provides it. */
export abstract class Credentials {
  abstract findKeys(hashes: string[]): Promise<StoredKey[]>;
  /** It goes up when the tenant is erased, which ends its portal links. */
  abstract generationOf(tenantId: string): Promise<number>;
}
