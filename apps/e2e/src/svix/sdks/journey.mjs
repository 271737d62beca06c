import { setTimeout } from 'node:timers/promises';
import { Svix, Webhook } from 'svix';

const [serverUrl, key, hook, app, secret] = process.argv.slice(2);
const svix = new Svix(key, { serverUrl });
const { endpoint: endpoints, messageAttempt: attempts } = svix;
const refusal = (call) => call.catch(({ code }) => code);
const idsOf = ({ data }) => data.map(({ id }) => id);

const { BODY, ID, TIMESTAMP, SIGNATURE } = process.env;
new Webhook(secret).verify(BODY, { 'svix-id': ID, 'svix-timestamp': TIMESTAMP, 'svix-signature': SIGNATURE });
await svix.health.get();

await svix.application.create({ name: 'Acme', uid: app });
await svix.application.upsert(app, { name: 'Renamed', uid: app });
await svix.application.list();
await svix.eventType.upsert(app, { description: 'Paid', schemas: { 1: { type: 'object', examples: [{ n: 0 }] } } });
await svix.eventType.list({ withContent: true });

await endpoints.create(app, { url: hook, uid: 'main', secret, eventTypes: [app], channels: ['eu'] });
await endpoints.patch(app, 'main', { channels: null });
await endpoints.setHeaders(app, 'main', { headers: { 'x-one': '1' } });
await endpoints.patchHeaders(app, 'main', { headers: { 'x-two': '2' }, deleteHeaders: ['x-one'] });
await endpoints.transformation.patch(app, 'main', { code: 'function handler(webhook) { return webhook; }' });

const message = { eventType: app, eventId: 'inv-1', payload: { n: 1 } };
const { id } = await svix.message.create(app, message);
let made = [];
for (let tries = 0; made.length === 0 && tries < 600; tries++) {
  await setTimeout(100);
  made = idsOf(await attempts.listByMsg(app, 'inv-1'));
}

const since = new Date(Date.now() - 3_600_000);
await endpoints.getStats(app, 'main');
const found = {
  name: (await svix.application.get(app)).name,
  id,
  payload: (await svix.message.get(app, 'inv-1', { withContent: true })).payload,
  listed: idsOf(await svix.message.list(app, { eventTypes: [app, 'other'], after: since })),
  attempted: idsOf(await attempts.listAttemptedMessages(app, 'main')),
  destinations: (await attempts.listAttemptedDestinations(app, id)).data.map(({ uid }) => uid),
  status: (await attempts.get(app, id, made[0])).responseStatusCode,
  types: (await endpoints.list(app)).data[0].eventTypes,
  headers: (await endpoints.getHeaders(app, 'main')).headers,
  secret: (await endpoints.getSecret(app, 'main')).key,
  transforms: (await endpoints.transformation.get(app, 'main')).enabled,
  portal: (await svix.authentication.appPortalAccess(app, {})).url,
  refusals: [
    await refusal(endpoints.get(app, 'other')),
    await refusal(svix.message.create(app, message)),
    await refusal(endpoints.create(app, { url: 'ftp://localhost' })),
  ],
  example: (await endpoints.sendExample(app, 'main', { eventType: app })).id,
};
await attempts.resend(app, id, 'main');
await endpoints.recover(app, 'main', { since });
await endpoints.replayMissing(app, 'main', { since });
await svix.backgroundTask.get((await endpoints.bulkReplay(app, 'main', { since, channel: 'none' })).id);
console.log(JSON.stringify(found));
