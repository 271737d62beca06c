import { OperatorError } from '#surehook/runtime';
import { type Accepted, rawJson, type Surehook, SurehookError } from '#surehook/sdk';
import { describeRefusal, withApi } from './connect';
import { type FiledEvent, readEventFile } from './event-file';
import type { ApiOptions } from './options';
import { count, Progress, report } from './output';
import { inputName, parseJson, readText } from './read-input';

export interface SendOptions extends ApiOptions {
  tenant?: string;
  file?: string;
  events?: string;
  id?: string;
  subject?: string;
  subjectVersion?: number;
  apiVersion?: string;
  channels?: string[];
  tags?: string[];
  endpoints?: string[];
}

const BATCH_EVENTS = 1000;
/** Half of what a request may have, which leaves room for the ids and tenants that are added. */
const BATCH_BYTES = 8 * 1024 * 1024;

export function send(type: string | undefined, data: string | undefined, options: SendOptions): Promise<void> {
  return withApi(options, (api) => {
    if (type !== undefined && options.events === undefined) return sendOne(api, type, data, options);
    if (type === undefined && options.events !== undefined) return sendFile(api, options.events, options);
    throw new OperatorError("Give either an event's type and data, or --events FILE. See `surehook send --help`");
  });
}

async function readData(argument?: string, file?: string): Promise<string> {
  if (argument === undefined ? file === undefined && process.stdin.isTTY : file !== undefined) {
    throw new OperatorError('Give the data in one way: after the type, with --file, or on standard input');
  }
  const path = argument === '-' ? '-' : argument === undefined ? (file ?? '-') : undefined;
  const text = path === undefined ? argument! : await readText(path);
  parseJson(text, path === undefined ? 'the data (a file is given with --file)' : inputName(path));
  return text;
}

async function sendOne(api: Surehook, type: string, data: string | undefined, options: SendOptions): Promise<void> {
  const { tenant, id, subject, subjectVersion: subject_version, apiVersion: api_version, channels, tags } = options;
  const head = { tenant_id: tenant!, type, id, subject, subject_version, api_version, channels, tags };
  const accepted = await api.publish({
    ...head,
    endpoint_ids: options.endpoints,
    data: rawJson(await readData(data, options.file)),
  });
  const verb = accepted.duplicate ? 'Already accepted' : 'Accepted';
  const owed = count(accepted.endpoint_count, 'endpoint');
  report(options, accepted, `${verb} ${accepted.id} as sequence ${accepted.sequence}, for ${owed}.`);
}

async function sendFile(api: Surehook, path: string, options: SendOptions): Promise<void> {
  const filed = readEventFile(await readText(path), inputName(path));
  if (filed.length === 0) throw new OperatorError(`There is no event in ${inputName(path)}`);
  const accepted: Accepted[] = [];
  const progress = new Progress('accepted');
  try {
    for (const batch of batches(filed)) {
      const events = batch.map(({ event }) => ({ ...event, tenant_id: event.tenant_id ?? options.tenant }));
      accepted.push(...(await publishAtRate(api, events).catch((error) => explain(error, batch, accepted.length))));
      progress.show(accepted.length, filed.length);
    }
  } finally {
    progress.end();
  }
  const known = accepted.filter(({ duplicate }) => duplicate).length;
  report(options, accepted, `Accepted ${count(accepted.length, 'event')}${known ? `, ${known} of them before` : ''}.`);
}

/** A file may well hold more than its tenant's rate allows at once, so this waits for as long as that takes. */
async function publishAtRate(api: Surehook, events: Parameters<Surehook['publishBatch']>[0]): Promise<Accepted[]> {
  for (;;) {
    try {
      return await api.publishBatch(events);
    } catch (error) {
      // The client has waited for `Retry-After` between its own tries.
      if (!(error instanceof SurehookError && error.code === 'rate_limited')) throw error;
    }
  }
}

function* batches(filed: FiledEvent[]): Generator<FiledEvent[]> {
  let [start, bytes] = [0, 0];
  for (const [at, event] of filed.entries()) {
    if (at - start === BATCH_EVENTS || (at > start && bytes + event.bytes > BATCH_BYTES)) {
      yield filed.slice(start, at);
      [start, bytes] = [at, 0];
    }
    bytes += event.bytes;
  }
  yield filed.slice(start);
}

/** Turns the API's places in a batch into places in the file, and says where to go on. */
function explain(error: unknown, batch: FiledEvent[], acceptedBefore: number): never {
  if (!(error instanceof SurehookError)) throw error;
  const refusal = describeRefusal(error).replace(/\bevents\.(\d+)\.?/g, (_, at) => `${batch[at]?.where}, `);
  const isCertain = error.status !== null && error.status < 500;
  const rest = isCertain ? 'none was' : `the next ${batch.length} may have been`;
  throw new OperatorError(
    `${refusal}\n${count(acceptedBefore, 'event')} accepted; from ${batch[0]!.where} on, ${rest}.`,
  );
}
