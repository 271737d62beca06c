import { OperatorError, readVariable } from '#surehook/runtime';
import { Readable } from 'node:stream';
import { connect, withApi } from '../connect';
import type { ApiOptions } from '../options';
import { count, printable, Progress, report } from '../output';
import { type ApplicationOut, type CopiedApplication, copyApplication } from './copy-application';
import { copyEndpoints } from './copy-endpoints';
import { copyEventType, type EventTypeOut } from './copy-event-type';
import { copyMessages } from './copy-messages';
import type { Import } from './copying';
import { SvixApi, SvixRefusal } from './svix-api';
import { isAboutOne, Tally } from './tally';

interface ImportOptions extends ApiOptions {
  from: string;
  token?: string;
  dryRun?: boolean;
  overwrite?: boolean;
  undelivered?: boolean;
  since: string;
  concurrency: number;
}

/** About a minute and a half, which outlasts a restart of Surehook. */
const RETRIES = 9;

/** It keeps no state: each thing has Svix's id in Surehook, and a later run finds it by that. */
export function importSvix(options: ImportOptions): Promise<void> {
  const { from, dryRun = false, overwrite, undelivered = false } = options;
  const token = options.token?.trim() ?? readVariable(process.env, 'SVIX_AUTH_TOKEN');
  if (!/^[!-~]+$/.test(token ?? '')) {
    throw new OperatorError("Give Svix's token, as one word of ASCII, with --token or in SVIX_AUTH_TOKEN");
  }
  return withApi(options, async (api) => {
    const { role } = await api.get('/v1/caller');
    if (role !== 'admin') throw new OperatorError(`An import needs an admin key, and this one's role is ${role}`);
    const [svix, tally] = [new SvixApi(from, token!), new Tally()];
    const [types, applications] = await readLists(svix);
    const job: Import = { svix, api: connect(options, RETRIES), tally, dryRun, overwrite };
    console.error(`Svix has ${count(applications.length, 'application')} and ${count(types.length, 'event type')}.`);

    let isComplete = false;
    try {
      await each('Event types', types, options.concurrency, (type) =>
        tally.record({ kind: 'event_types', id: type.name }, (note) => copyEventType(job, type, note)),
      );
      await each('Applications', applications, options.concurrency, (one) => importApplication(job, one, options));
      isComplete = true;
    } finally {
      const result = { dry_run: dryRun, complete: isComplete, ...tally.counts, problems: tally.problems };
      report(options, result, tally.render(undelivered));
      if (!isComplete) console.error('The import stopped early. Run it again to go on.');
    }
    if (dryRun) console.error('This was a dry run, and nothing was changed.');
    if (tally.hasFailures) process.exitCode = 1;
  });
}

async function readLists(svix: SvixApi): Promise<[EventTypeOut[], ApplicationOut[]]> {
  try {
    const applications = await svix.all<ApplicationOut>('/app');
    return [await svix.all('/event-type', { with_content: true, include_archived: true }), applications];
  } catch (error) {
    if (!(error instanceof SvixRefusal)) throw error;
    throw new OperatorError(
      `${printable(error.message)}\nCheck --from, and that the token is one for all applications`,
    );
  }
}

async function each<Item>(
  label: string,
  items: Item[],
  concurrency: number,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const progress = new Progress(label);
  let done = 0;
  const workAndShow = async (item: Item): Promise<void> => {
    await work(item);
    progress.show(++done, items.length);
  };
  await Readable.from(items)
    .forEach(workAndShow, { concurrency })
    .finally(() => progress.end());
}

async function importApplication(job: Import, theirs: ApplicationOut, options: ImportOptions): Promise<void> {
  const thing = { kind: 'applications', id: theirs.id } as const;
  let copied: CopiedApplication = { outcome: 'failed' };
  await job.tally.record(thing, async (note) => (copied = await copyApplication(job, theirs, note)).outcome);
  if (copied.outcome === 'failed') return;
  try {
    const endpoints = await copyEndpoints(job, theirs.id, copied);
    const place = { application: theirs.id, tenantId: copied.tenantId };
    if (options.undelivered) await copyMessages(job, place, endpoints, options.since);
  } catch (error) {
    if (!isAboutOne(error)) throw error;
    job.tally.note(thing, `Its endpoints or messages could not be listed. ${error.message}`, true);
  }
}
