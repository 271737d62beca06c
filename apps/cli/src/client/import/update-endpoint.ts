import { credentialsOf } from '#surehook/domain';
import type { components } from '#surehook/sdk';
import { differing, followsSvix, type Import, isNewerInSvix, keepOurs, sendWhatFits } from './copying';
import { obstaclesOf } from './create-endpoint';
import { type FullEndpoint, isPublicKey, requestFor } from './read-endpoint';
import type { Note, Outcome } from './tally';

export type Endpoint = components['schemas']['Endpoint'];
type Wanted = ReturnType<typeof requestFor>;
type HeaderChanges = NonNullable<components['schemas']['HeaderChanges']['headers']>;

/** Brings an endpoint that an earlier run imported up to date. */
export async function updateEndpoint(job: Import, ours: Endpoint, theirs: FullEndpoint, note: Note): Promise<Outcome> {
  const { api } = job;
  const [path, wanted] = [{ id: ours.id }, requestFor(ours.tenant_id, theirs)];
  const isNewer = job.overwrite || isNewerInSvix(theirs, ours);
  if (ours.status === 'paused') obstaclesOf(theirs).forEach(note);

  const settings = settingChanges(wanted, ours, isNewer);
  if (settings.transformation && theirs.transformation?.hasVariables) {
    delete settings.transformation;
    note("Its transformation has variables in Svix, so Surehook's is left as it is");
  }
  if (ours.transformation && !theirs.transformation && !job.lacksTransformations) settings.transformation = null;
  const headers = headerChanges(
    wanted,
    theirs.sensitive,
    (await api.get('/v1/endpoints/{id}/headers', { path })).headers,
  );
  const { secret } = wanted;
  const { secret: present } = await api.get('/v1/endpoints/{id}/secret', { path });
  const hasOtherSecret = secret !== undefined && secret !== present;
  const hasOtherHeaders = Object.keys(headers).length > 0;
  const hasOtherStatus = (wanted.status === 'disabled') !== (ours.status === 'disabled');
  if (theirs.hasKeyPair && !isPublicKey(present)) note('It now signs with a private key, which Svix does not give out');
  if (!followsSvix(job, theirs, ours)) {
    const others = Object.entries({ headers: hasOtherHeaders, secret: hasOtherSecret, status: hasOtherStatus });
    return keepOurs([...Object.keys(settings), ...others.flatMap(([name, differs]) => (differs ? name : []))], note);
  }
  // A change of status leaves `updated_at` as it is, so Surehook may have its own even if nothing else was touched.
  if (hasOtherStatus && !isNewer) keepOurs(['status'], note);
  const status = hasOtherStatus && isNewer ? wanted.status : undefined;
  const changesMore = hasOtherHeaders || hasOtherSecret || status;
  if (job.dryRun) return changesMore || Object.keys(settings).length > 0 ? 'updated' : 'unchanged';

  // Disabled first and enabled last, so that nothing is sent under half of the change.
  if (status === 'disabled') await api.post('/v1/endpoints/{id}/disable', { path });
  const patched = await sendWhatFits(settings, ['description', 'metadata', 'transformation'], note, (body) =>
    api.patch('/v1/endpoints/{id}', { path, body }),
  );
  if (hasOtherHeaders) await api.patch('/v1/endpoints/{id}/headers', { path, body: { headers } });
  if (hasOtherSecret) await api.post('/v1/endpoints/{id}/rotate-secret', { path, body: { secret } });
  const lacksCode = wanted.transformation !== undefined && (patched ?? ours).transformation === null;
  const isReady = obstaclesOf(theirs).length === 0 && !lacksCode;
  if (status === 'enabled') await api.post(`/v1/endpoints/{id}/${isReady ? 'enable' : 'pause'}`, { path });
  return patched || changesMore ? 'updated' : 'unchanged';
}

function settingChanges(wanted: Wanted, ours: Endpoint, isNewer: boolean): components['schemas']['EndpointChange'] {
  const {
    url,
    uid = null,
    description = null,
    event_types = null,
    rate_limit = null,
    metadata,
    transformation,
  } = wanted;
  const channels = wanted.channels?.length ? wanted.channels : null;
  // Svix keeps these as sets, and lists them in any order.
  const change = differing(
    {
      uid,
      description,
      event_types: sorted(event_types),
      channels: sorted(channels),
      rate_limit,
      metadata,
      transformation,
    },
    { ...ours, event_types: sorted(ours.event_types), channels: sorted(ours.channels), metadata: ours.metadata ?? {} },
  );
  return hasSameUrl(url, ours, isNewer) ? change : { ...change, url };
}

const sorted = (names: string[] | null): string[] | null => names && names.toSorted();

/** Surehook does not show a URL's credentials, so they count as changed whenever Svix's copy is the newer. */
function hasSameUrl(text: string, ours: Endpoint, isNewer: boolean): boolean {
  if (!URL.canParse(text)) return false;
  const url = new URL(text);
  const hasCredentials = credentialsOf(url) !== undefined;
  url.username = url.password = '';
  return url.href === new URL(ours.url).href && hasCredentials === ours.has_credentials && !(hasCredentials && isNewer);
}

/** The headers whose values Svix hides stay as they are, since somebody has entered them here. */
function headerChanges({ headers }: Wanted, sensitive: string[], ours: Record<string, string | null>): HeaderChanges {
  const present = new Map(Object.entries(ours).map(([name, value]) => [name.toLowerCase(), value]));
  const wanted = Object.entries(headers ?? {});
  const kept = new Set([...wanted.map(([name]) => name), ...sensitive].map((name) => name.toLowerCase()));
  return Object.fromEntries([
    ...[...present.keys()].filter((name) => !kept.has(name)).map((name) => [name, null]),
    ...wanted.filter(
      ([name, header]) => present.get(name.toLowerCase()) !== (typeof header === 'string' ? null : header.value),
    ),
  ]);
}
