import { AdminKeys, PortalLinks } from '#surehook/http';

/** A link's token, as a process with this admin key would sign it. notices.test.ts follows one from a real mail. */
export async function signLink(adminKey, tenantId, grant) {
  const settings = { env: { SUREHOOK_ADMIN_KEY: adminKey } };
  const credentials = { linkTermsOf: async () => ({ generation: 0, epoch: 0 }) };
  const links = new PortalLinks(settings, credentials, new AdminKeys(settings));
  return (await links.create(tenantId, { lifetimeMs: 3_600_000, ...grant })).token;
}
