import { type DestinationName, sealOwnerOf } from '#surehook/domain';
import type { Sql } from '#surehook/postgres';
import { Keyring, OperatorError, type Settings } from '#surehook/runtime';
import type { Findings } from './check';

// The second part of a sealed text names its key, so one endpoint stands for all that share it.
const ONE_FOR_EACH_KEY = `
  SELECT id, destination, sealed, sharing FROM surehook.endpoints JOIN (
    SELECT min(endpoint) AS endpoint, count(*) AS sharing FROM surehook.endpoints
    WHERE deleted_at IS NULL GROUP BY split_part(sealed, '.', 2)
  ) samples USING (endpoint)`;

interface Sample {
  id: string;
  destination: DestinationName;
  sealed: string;
  sharing: number;
}

export async function checkKeys(sql: Sql, settings: Settings): Promise<Findings> {
  const keyring = new Keyring(settings);
  const counts = { current: 0, older: 0, unreadable: 0 };
  for (const { sealed, sharing, ...endpoint } of await sql.query<Sample>(ONE_FOR_EACH_KEY)) {
    try {
      keyring.open(sealed, sealOwnerOf(endpoint));
      counts[sealed.startsWith(keyring.currentPrefix) ? 'current' : 'older'] += sharing;
    } catch (error) {
      if (!(error instanceof OperatorError)) throw error;
      counts.unreadable += sharing;
    }
  }
  return {
    summary: `endpoints under the first key: ${counts.current}`,
    faults: [
      counts.unreadable > 0 &&
        `Endpoints whose secrets no key decrypts: ${counts.unreadable}: add the key that encrypted them to SUREHOOK_ENCRYPTION_KEYS`,
    ],
    warnings: [counts.older > 0 && `Endpoints that need an older key: ${counts.older}: run \`surehook rotate-keys\``],
  };
}
