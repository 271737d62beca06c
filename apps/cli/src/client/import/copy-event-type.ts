import { eventTypeFrom, type SvixEventType } from '#surehook/svix';
import { differing, followsSvix, type Import, keepOurs, orMissing, sendWhatFits } from './copying';
import type { Note, Outcome } from './tally';

export type EventTypeOut = SvixEventType & { name: string; updatedAt?: string };

const SPARE = ['description', 'schema', 'example', 'metadata'];

export async function copyEventType(job: Import, theirs: EventTypeOut, note: Note): Promise<Outcome> {
  const { api, dryRun, overwrite } = job;
  const [path, wanted] = [{ type: theirs.name }, eventTypeFrom(theirs)];
  const ours = await orMissing(api.get('/v1/event-types/{type}', { path }));
  if (!ours) {
    if (!dryRun) await sendWhatFits(wanted, SPARE, note, (body) => api.put('/v1/event-types/{type}', { path, body }));
    return 'created';
  }

  const change = differing(wanted, ours);
  // One that was defined in Surehook may be enforced, so another schema could begin to refuse events.
  const isImported = ours.metadata?.svix !== undefined;
  if (!(isImported ? followsSvix(job, theirs, ours) : overwrite)) return keepOurs(Object.keys(change), note);
  const isChanged = await sendWhatFits(change, SPARE, note, async (body) => {
    if (dryRun) return true;
    // The example that it has may not fit a new schema.
    const example = body.schema ? (body.example ?? null) : body.example;
    return api.patch('/v1/event-types/{type}', { path, body: { ...body, example } });
  });
  return isChanged ? 'updated' : 'unchanged';
}
