import { eventually, uniqueName } from '#surehook/testing';
import { Svix } from 'svix';

export const SVIX_ENV = { SUREHOOK_SVIX_API: 'true', SUREHOOK_RETRY_SCHEDULE: '50ms' };

export const svixOf = (surehook, key = surehook.adminKey) => new Svix(key, { serverUrl: surehook.url, numRetries: 0 });

/** For what the SDK cannot send or does not show. A body that is a string goes as it is. */
export async function request(surehook, route, body?, headers = {}) {
  const [method, path] = route.split(' ');
  const answer = await fetch(`${surehook.url}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${surehook.adminKey}`, 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  const text = await answer.text();
  return { status: answer.status, text, body: text && JSON.parse(text), headers: answer.headers };
}

/** An application with one endpoint. Both are then named by their uids. */
export async function withEndpoint(svix, hook, endpoint = {}) {
  const app = uniqueName();
  const application = await svix.application.create({ name: 'Acme', uid: app });
  const made = await svix.endpoint.create(app, { url: hook.url, uid: 'main', ...endpoint });
  return { app, application, endpoint: made };
}

export const idsOf = ({ data }) => data.map(({ id }) => id);

/** The list, once it has this many items. */
export const listed = (count, list) =>
  eventually(async () => {
    const page = await list();
    expect(page.data).toHaveLength(count);
    return page;
  });
