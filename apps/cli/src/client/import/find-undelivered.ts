import { subscribes } from '#surehook/domain';
import { endpointChangeFrom, type SvixMessage } from '#surehook/svix';
import type { EndpointOut } from './read-endpoint';
import { path, type SvixApi } from './svix-api';

type MessageOut = SvixMessage & { timestamp: string; status?: number };

export interface Undelivered {
  message: MessageOut;
  endpointIds: string[];
}

/** Svix's numbers for where a message stands at an endpoint. */
const [PENDING, FAILED, SENDING] = [1, 2, 3];
const WITHOUT_PAYLOADS = { with_content: false };

/** Oldest first: all that Svix is still retrying, and since then, what it has given up on or has not begun to send. */
export async function findUndelivered(
  svix: SvixApi,
  application: string,
  endpoints: EndpointOut[],
  since: string,
): Promise<Undelivered[]> {
  const found = new Map<string, Undelivered>();
  const add = (message: MessageOut, endpointId: string): void => {
    const entry = found.get(message.id) ?? { message, endpointIds: [] };
    if (!entry.endpointIds.includes(endpointId)) entry.endpointIds.push(endpointId);
    found.set(message.id, entry);
  };
  // Listed first, so that a message which Svix sends meanwhile is not taken for one that it has not begun.
  const untried = new Map<string, MessageOut>();
  const recent = { ...WITHOUT_PAYLOADS, after: since };
  for await (const message of svix.list<MessageOut>(path`/app/${application}/msg`, recent))
    untried.set(message.id, message);

  for (const { id } of endpoints) {
    const attempted = path`/app/${application}/endpoint/${id}/msg`;
    if (untried.size > 0)
      for await (const message of svix.list<MessageOut>(attempted, recent)) untried.delete(message.id);
    // In the order in which a message passes through them, so that one which moves on meanwhile is still met.
    for (const status of [PENDING, SENDING, FAILED]) {
      const query = { ...(status === FAILED ? recent : WITHOUT_PAYLOADS), status };
      for await (const message of svix.list<MessageOut>(attempted, query)) {
        if ([PENDING, SENDING, FAILED].includes(message.status!)) add(message, id);
      }
    }
  }

  for (const message of untried.values()) {
    const owed = endpoints.filter((endpoint) => wasOwed(endpoint, message));
    // An example that was sent to an endpoint which has since been deleted is owed to no other.
    if (owed.length === 0 || (await svix.all(path`/app/${application}/msg/${message.id}/endpoint`)).length > 0)
      continue;
    for (const { id } of owed) add(message, id);
  }
  return [...found.values()].sort((a, b) => Date.parse(a.message.timestamp) - Date.parse(b.message.timestamp));
}

/** Only an endpoint that has not been changed since shows whether Svix was to send it the message. */
function wasOwed(endpoint: EndpointOut, { eventType, channels, timestamp }: MessageOut): boolean {
  const wanted = endpointChangeFrom(endpoint);
  const interests = {
    event_types: wanted.event_types ?? null,
    channels: wanted.channels?.length ? wanted.channels : null,
    api_versions: null,
    filter: null,
  };
  const isAsItWas = Date.parse(endpoint.updatedAt ?? '') <= Date.parse(timestamp);
  return isAsItWas && !endpoint.disabled && subscribes(interests, { type: eventType, api_version: '', channels });
}
