export async function irreversible(): Promise<never> {
  throw new Error('Migrations only go forward: restore a backup to go back');
}
