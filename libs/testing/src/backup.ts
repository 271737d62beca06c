import { Child, copiesOf } from '#surehook/local';
import { createDatabase, TestDatabase } from './test-database';

export function dumpDatabase(url: string, file: string): Promise<void> {
  return new Child(copiesOf('pg_dump')[0]!, ['--no-sync', '--file', file, url]).succeeded();
}

/** Loads a dump into the database of this name, which is dropped first if it exists. */
export async function restoreDatabase(clusterUrl: string, name: string, file: string): Promise<void> {
  await new TestDatabase(name, clusterUrl).drop();
  const { url } = await createDatabase(clusterUrl, name);
  const flags = ['--no-psqlrc', '--quiet', '--single-transaction', '--set=ON_ERROR_STOP=1'];
  await new Child(copiesOf('psql')[0]!, [...flags, '--file', file, url]).succeeded();
}
