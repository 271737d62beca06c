// A real OpenID provider on loopback, for sign-on.slow.test.ts. Arguments: its port, and Surehook's redirect URI.
// The name that is typed at its login decides the groups, and some names make it spoil its answer.
import { decodeJwt, exportJWK, generateKeyPair, SignJWT } from 'jose';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const [port, redirectUri] = process.argv.slice(2);
const newKey = async () => (await generateKeyPair('RS256', { extractable: true })).privateKey;
const [key, strangersKey] = [await newKey(), await newKey()];

const GROUPS = { sam: ['sales', 'desk'], outsider: ['sales'], groupless: undefined };
const SPOILED_CLAIMS = {
  resigned: {},
  'wrong-signature': {},
  'wrong-issuer': { iss: 'http://127.0.0.1/other' },
  'wrong-audience': { aud: 'another-client' },
  'wrong-nonce': { nonce: 'another-nonce' },
  expired: { exp: Math.floor(Date.now() / 1000) - 600 },
};

const provider = new Provider(`http://127.0.0.1:${port}`, {
  clients: [
    {
      client_id: 'surehook',
      client_secret: 'the client secret',
      redirect_uris: [redirectUri],
      token_endpoint_auth_method: 'client_secret_post',
    },
  ],
  jwks: { keys: [{ ...(await exportJWK(key)), kid: 'only' }] },
  pkce: { required: () => true },
  claims: { email: ['email'], groups: ['groups'] },
  // Its own login page loads a font from another host.
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, email: `${sub}@corp.test`, groups: sub in GROUPS ? GROUPS[sub] : ['platform'] }),
  }),
});

provider.use(async (context, next) => {
  if (!context.path.startsWith('/interaction/')) return next();
  if (context.method === 'GET') {
    context.body = '<form method="post"><label>User <input name="user"></label><button>Log in</button></form>';
    return;
  }
  const accountId = new URLSearchParams(await text(context.req)).get('user');
  const grant = new provider.Grant({ accountId, clientId: 'surehook' });
  grant.addOIDCScope((await provider.interactionDetails(context.req, context.res)).params.scope);
  const granted = { login: { accountId }, consent: { grantId: await grant.save() } };
  const result = accountId === 'denied' ? { error: 'access_denied' } : granted;
  context.status = 303;
  context.redirect(await provider.interactionResult(context.req, context.res, result));
});

provider.use(async (context, next) => {
  await next();
  const user = context.oidc?.entities.Account?.accountId;
  const location = context.response.get('location');
  if (user === 'wrong-state' && location) context.set('location', location.replace('state=', 'state=x'));
  if (!context.body?.id_token || !(user in SPOILED_CLAIMS)) return;
  context.body.id_token = await new SignJWT({ ...decodeJwt(context.body.id_token), ...SPOILED_CLAIMS[user] })
    .setProtectedHeader({ alg: 'RS256', kid: 'only' })
    .sign(user === 'wrong-signature' ? strangersKey : key);
});

provider.listen(Number(port), '127.0.0.1', () => process.send('listening'));
process.on('disconnect', () => process.exit());
