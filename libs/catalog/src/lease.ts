/** How old ingest's copy of the catalog can be. A change waits this long before it answers, and so holds from then on. */
export const CATALOG_LEASE_MS = 500;
