import type { CopiedApplication } from './copy-application';
import type { Import } from './copying';
import { createEndpoint } from './create-endpoint';
import { type EndpointOut, readEndpoint } from './read-endpoint';
import { path } from './svix-api';
import { type Endpoint, updateEndpoint } from './update-endpoint';

/** Gives all of the application's endpoints in Svix, each with whether Surehook has it now. */
export async function copyEndpoints(
  job: Import,
  application: string,
  { outcome, tenantId }: CopiedApplication,
): Promise<(EndpointOut & { isImported: boolean })[]> {
  const listed = await job.svix.all<EndpointOut>(path`/app/${application}/endpoint`);
  const present = new Map<string, Endpoint>();
  if (outcome !== 'created') {
    const query = { tenant_id: tenantId, limit: 1000 };
    for await (const endpoint of job.api.list('/v1/endpoints', { query })) present.set(endpoint.id, endpoint);
  }

  const copied = [];
  // Oldest first, so that Surehook lists them in the same order. Svix's ids begin with their time.
  for (const endpoint of listed.toSorted((a, b) => (a.id < b.id ? -1 : 1))) {
    const ours = present.get(endpoint.id);
    present.delete(endpoint.id);
    const result = await job.tally.record({ kind: 'endpoints', id: endpoint.id, application }, async (note) => {
      const theirs = await readEndpoint(job, application, endpoint);
      const entered = ours?.header_names.map((name) => name.toLowerCase()) ?? [];
      for (const name of theirs.sensitive.filter((name) => !entered.includes(name.toLowerCase()))) {
        note(
          `Svix does not give out its header ${name}. Add it: surehook endpoints headers ${endpoint.id} -H '${name}: VALUE'`,
        );
      }
      return ours
        ? updateEndpoint(job, ours, theirs, note)
        : createEndpoint(job, tenantId ?? application, theirs, note);
    });
    copied.push({ ...endpoint, isImported: ours !== undefined || result === 'created' });
  }

  // It may be one that a customer has added since the move, so it is for a person to decide.
  for (const { id, header_prefix } of present.values()) {
    if (header_prefix !== 'svix') continue;
    job.tally.note(
      { kind: 'endpoints', id, application },
      'Svix has no such endpoint. If it was deleted there, delete it here',
    );
  }
  return copied;
}
