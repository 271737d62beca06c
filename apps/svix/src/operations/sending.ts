import { JSON_TYPE, jsonMembers, type JsonPart, JsonText, jsonValue, NotFound, Refusal } from '#surehook/domain';
import { newId } from '#surehook/runtime';
import { eventFrom, exampleIn } from '#surehook/svix';
import { z } from 'zod';
import { notImplemented, refused, unprocessable } from '../errors';
import { Name, namesUpTo, uidOf } from '../fields';
import type { Call, Route } from '../route';
import { ApplicationIn, createAlong, findTenant } from './applications';
import { findEndpoint } from './endpoints';
import { Content, findMessageOf, payloadText, presentMessage } from './messages';

/** How long Svix gives a repeated `Idempotency-Key` the first answer, whatever its body. */
const REPEATS_FOR_MS = 12 * 3_600_000;
const PING = { type: 'svix.ping', data: { success: true } };

const MessageIn = z.object({
  eventType: Name,
  eventId: uidOf('msg_').nullish(),
  channels: namesUpTo(5).nullish(),
  tags: z.array(z.string()).nullish(),
  payloadRetentionPeriod: z.int().min(1).nullish(),
  deliverAt: z.string().nullish(),
  application: ApplicationIn.nullish(),
  transformationsParams: z
    .object({ rawPayload: z.string().nullish(), headers: z.record(z.string(), z.unknown()).nullish() })
    .nullish(),
});
type MessageIn = z.output<typeof MessageIn>;

const ExampleIn = z.object({ eventType: Name, exampleIndex: z.int().min(0).nullish() });

function isBareJson(text: string): boolean {
  try {
    JSON.parse(text);
    return text === text.trim() && !/\p{Cs}/u.test(text);
  } catch {
    return false;
  }
}

/** An event's data is JSON with no space around it. Any other raw payload travels as a string, with its type. */
export function dataOf(
  body: string,
  { transformationsParams: params }: Pick<MessageIn, 'transformationsParams'>,
): { data: JsonPart; content_type?: string } {
  const raw = params?.rawPayload;
  if (raw == null) {
    const members = jsonMembers(body);
    const data = members.get('payload') ?? members.get('data');
    if (!data) throw unprocessable(['body', 'payload'], 'is required', 'value_error.jsondecode');
    if (!data.text.startsWith('{')) throw unprocessable(['body', 'payload'], 'must be an object');
    return { data };
  }
  const named = Object.entries(params?.headers ?? {}).find(([name]) => name.toLowerCase() === 'content-type');
  const content_type = String(named?.[1] ?? JSON_TYPE);
  if (content_type === JSON_TYPE && isBareJson(raw)) return { data: jsonValue(raw) };
  return { data: jsonValue(JSON.stringify(raw)), content_type };
}

/** An id that comes from the `Idempotency-Key` makes a repeat the same event, with nothing else to keep. */
async function send(call: Call): Promise<object> {
  const { with_content } = call.query(Content);
  const message = call.body(MessageIn);
  const { eventType, eventId = null, channels = null, tags, application } = message;
  if (message.deliverAt) throw notImplemented("a message's deliverAt");
  const { data, content_type } = dataOf(call.text, message);
  const id = call.onceKey ? `msg_${call.onceKey.slice(0, 27)}` : newId('msg');
  const event = { ...eventFrom(call.names.app, { id, eventType, eventId, channels, tags }), content_type };
  try {
    const { accepted_at } = await call.publish(event, data).catch(async (error) => {
      if (!application || !(error instanceof NotFound)) throw error;
      await createAlong(call, application);
      return call.publish(event, data);
    });
    const head = JSON.stringify({ id, eventId, eventType, channels, tags: tags ?? undefined, timestamp: accepted_at });
    return new JsonText(`${head.slice(0, -1)},"payload":${with_content ? payloadText(data.text) : '{}'}}`);
  } catch (error) {
    const first =
      call.onceKey &&
      error instanceof Refusal &&
      error.code === 'id_conflict' &&
      (await firstAnswer(call, id, with_content));
    if (!first) throw error;
    return first;
  }
}

/** Nothing if the key is older than Svix would remember it, or the caller may not read messages. The 409 then stands. */
async function firstAnswer(call: Call, id: string, withContent: boolean): Promise<object | undefined> {
  const first = await findTenant(call)
    .then((tenant) => findMessageOf(call, tenant.id, id))
    .catch(() => undefined);
  const isRecent = first && Date.now() - Date.parse(first.details.accepted_at) < REPEATS_FOR_MS;
  return isRecent ? presentMessage(first, withContent) : undefined;
}

async function exampleOf(
  { api }: Call,
  { eventType: type, exampleIndex }: z.output<typeof ExampleIn>,
): Promise<unknown> {
  if (type === PING.type) return PING.data;
  const { example, schema } = await api.call('get', '/v1/event-types/{type}', { path: { type } });
  const data = exampleIndex ? exampleIn(schema, exampleIndex) : (example ?? exampleIn(schema));
  if (data === undefined) throw refused(400, 'invalid_scheme', `The event type ${type} has no such example`);
  return data;
}

async function sendExample(call: Call): Promise<object> {
  const [{ id }, wanted] = [await findEndpoint(call), call.body(ExampleIn)];
  const body = { type: wanted.eventType, data: await exampleOf(call, wanted) };
  const sent = await call.api.call('post', '/v1/endpoints/{id}/test', { path: { id }, body, onceKey: call.onceKey });
  return { id: sent.id, eventId: null, eventType: body.type, channels: null, timestamp: sent.accepted_at, payload: {} };
}

export const SENDING: Route[] = [
  { method: 'POST', path: '/app/:app/msg', status: 202, answer: send },
  { method: 'POST', path: '/app/:app/endpoint/:endpoint/send-example', answer: sendExample },
];
