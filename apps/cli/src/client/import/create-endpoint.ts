import { SurehookError } from '#surehook/sdk';
import { type Import, orMissing, sendWhatFits } from './copying';
import { type FullEndpoint, requestFor } from './read-endpoint';
import type { Note, Outcome } from './tally';

/** Why its receiver would not understand Surehook's webhooks yet, whatever Surehook makes of its settings. */
export function obstaclesOf({ hasKeyPair, transformation }: FullEndpoint): string[] {
  return [
    ...(hasKeyPair ? ['Svix does not give out its private key. Give its receiver the new public_key'] : []),
    ...(transformation?.hasVariables
      ? ["Surehook's transformations have no variables. Put their values into its code"]
      : []),
  ];
}

/** One that cannot be sent what Svix sent it is made paused, so that its events wait, and are not lost. */
export async function createEndpoint(
  job: Import,
  tenantId: string,
  theirs: FullEndpoint,
  note: Note,
): Promise<Outcome> {
  const { api, dryRun } = job;
  const wanted = { ...requestFor(tenantId, theirs), ...(theirs.hasKeyPair && { signing: 'ed25519' as const }) };
  const obstacles = obstaclesOf(theirs);
  try {
    await sendWhatFits(wanted, ['description', 'metadata', 'transformation'], note, async (fitting) => {
      const isPaused = !theirs.disabled && (obstacles.length > 0 || fitting.transformation !== wanted.transformation);
      const body = { ...fitting, ...(isPaused && { status: 'paused' as const }) };
      await (dryRun ? api.post('/v1/endpoints/check', { body }) : api.post('/v1/endpoints', { body }));
      if (isPaused) note('It is paused, so its events wait until you enable it');
    });
  } catch (error) {
    const isIdTaken = error instanceof SurehookError && error.code === 'id_taken';
    if (!isIdTaken || (await orMissing(api.get('/v1/endpoints/{id}', { path: { id: theirs.id } })))) throw error;
    note('It has been deleted in Surehook, and stays so');
    return 'unchanged';
  }
  obstacles.forEach(note);
  return 'created';
}
