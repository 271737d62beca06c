import { rebuildLog } from '#apps/history';
import { rebuildHealth } from '#apps/recovery';
import { withStores } from './with-stores';

function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export function runRebuild(): Promise<void> {
  return withStores(async (database, kafka) => {
    const facts = await rebuildLog(database, kafka, (count) => showProgress(`Folding facts: ${count}`));
    showProgress('');
    console.log(`Rebuilt the delivery log and the stats. Facts read: ${facts}.`);
    console.log(`Rebuilt endpoint health. Endpoints with failures on record: ${await rebuildHealth(database, kafka)}.`);
  });
}
