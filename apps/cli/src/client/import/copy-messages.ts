import { jsonMembers } from '#surehook/domain';
import { rawJson } from '#surehook/sdk';
import { eventFrom } from '#surehook/svix';
import { type Import, orMissing } from './copying';
import { findUndelivered, type Undelivered } from './find-undelivered';
import type { EndpointOut } from './read-endpoint';
import { path } from './svix-api';
import type { Note, Outcome } from './tally';

/** What Svix gives in place of a payload that it no longer has. */
const EXPIRED = /^\{\s*"expired"\s*:\s*true\s*\}$/;

interface Place {
  application: string;
  /** Absent if a dry run would have created it. */
  tenantId?: string;
}

/** Publishes each undelivered message under its own id, for the endpoints that have not had it and no others. */
export async function copyMessages(
  job: Import,
  place: Place,
  endpoints: (EndpointOut & { isImported: boolean })[],
  since: string,
): Promise<void> {
  if (endpoints.length === 0) return;
  const imported = new Set(endpoints.filter(({ isImported }) => isImported).map(({ id }) => id));
  for (const undelivered of await findUndelivered(job.svix, place.application, endpoints, since)) {
    const thing = { kind: 'messages', id: undelivered.message.id, application: place.application } as const;
    await job.tally.record(thing, (note) => copyMessage(job, place, undelivered, imported, note));
  }
}

async function copyMessage(
  job: Import,
  { application, tenantId }: Place,
  { message, endpointIds }: Undelivered,
  imported: Set<string>,
  note: Note,
): Promise<Outcome> {
  const noteLeftOut = (owed: string[]): void => {
    const others = endpointIds.filter((id) => !owed.includes(id));
    if (others.length > 0) note(`Surehook does not send it to ${others.join(', ')}. Resend it from Svix`);
  };
  const earlier = tenantId && (await owedHere(job, tenantId, message.id));
  if (earlier) {
    noteLeftOut(earlier);
    return 'unchanged';
  }

  const endpoint_ids = endpointIds.filter((id) => imported.has(id));
  if (endpoint_ids.length === 0) {
    note(`It is owed only to ${endpointIds.join(', ')}, which Surehook does not have`);
    return 'failed';
  }
  // Cut from the answer's text, since parsing would round its long numbers.
  const answer = await job.svix.text(path`/app/${application}/msg/${message.id}`, { with_content: true });
  const payload = jsonMembers(rawJson(answer).text).get('payload')?.text;
  if (payload === undefined || EXPIRED.test(payload)) {
    note('Svix does not give out its payload, which has expired or is not JSON');
    return 'failed';
  }
  if (job.dryRun) {
    noteLeftOut(endpoint_ids);
    return 'created';
  }
  const event = { ...eventFrom(tenantId!, message), endpoint_ids, data: rawJson(payload) };
  const { endpoint_count } = await job.api.publish(event);
  // An endpoint that has stopped subscribing to the type does not get it.
  noteLeftOut(endpoint_count === endpoint_ids.length ? endpoint_ids : (await owedHere(job, tenantId!, message.id))!);
  return 'created';
}

/** The endpoints that Surehook owes the event to, or nothing if it has no such event. */
function owedHere({ api }: Import, tenant_id: string, id: string): Promise<string[] | undefined> {
  const read = async (): Promise<string[]> => {
    const owed: string[] = [];
    const deliveries = api.list('/v1/events/{id}/deliveries', { path: { id }, query: { tenant_id } });
    for await (const { endpoint_id } of deliveries) owed.push(endpoint_id);
    return owed;
  };
  return orMissing(read());
}
