import { rateOf, type SvixApplication, tenantFrom } from '#surehook/svix';
import { differing, followsSvix, type Import, keepOurs, orMissing, sendWhatFits } from './copying';
import type { Note, Outcome } from './tally';

export type ApplicationOut = SvixApplication & { id: string; updatedAt?: string };

export interface CopiedApplication {
  outcome: Outcome;
  /** Absent if a dry run would have created it. */
  tenantId?: string;
}

const SPARE = ['name', 'metadata'];

/** A tenant that already goes by the application's uid, as one that an outbox made, becomes that application. */
export async function copyApplication(job: Import, theirs: ApplicationOut, note: Note): Promise<CopiedApplication> {
  const { api, dryRun } = job;
  const lookUp = (name: string) => orMissing(api.get('/v1/tenant-lookup/{id}', { path: { id: name } }));
  const ours = (await lookUp(theirs.id)) ?? (theirs.uid ? await lookUp(theirs.uid) : undefined);
  const wanted = tenantFrom(theirs);
  if (rateOf(theirs)) note("Its rate limit is kept, but slows nothing. Its endpoints' own limits hold");
  if (!ours) {
    const made = dryRun
      ? undefined
      : await sendWhatFits(wanted, SPARE, note, (body) => api.post('/v1/tenants', { body }));
    return { outcome: 'created', tenantId: made?.id };
  }
  if (ours.alias !== null && ours.alias !== theirs.id) {
    note(`The tenant ${ours.id} has its name, and is another application (${ours.alias})`);
    return { outcome: 'failed' };
  }

  const tenantId = ours.id;
  const change = differing(
    { ...wanted, metadata: { ...ours.metadata, ...wanted.metadata } },
    { ...ours, metadata: ours.metadata ?? {} },
  );
  if (ours.alias !== null && !followsSvix(job, theirs, ours))
    return { outcome: keepOurs(Object.keys(change), note), tenantId };
  const isChanged = await sendWhatFits(
    change,
    SPARE,
    note,
    async (body) => dryRun || api.patch('/v1/tenants/{id}', { path: { id: tenantId }, body }),
  );
  return { outcome: isChanged ? 'updated' : 'unchanged', tenantId };
}
