import { renderEnvelope, standardSecret } from '#surehook/domain';
import { startReceiver } from '#surehook/testing';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import { curlCommand } from './curl-command';

const head = { id: 'evt_1', type: 'a,"data":', created: '2026-07-04T09:14:22.000Z', api_version: '1', sequence: 1 };
const event = renderEnvelope(head, `{"id":9007199254740993,\n"note":"it's $HOME \`id\` 100% \\\\n é 🎉","data":1}`);

it.each([`whsec_${Buffer.alloc(64, 'k\0').toString('base64')}`, 'whsec_a2V5cw', 'an imported secret'])(
  'gives commands that send the same bytes, signed in both schemes with %s',
  async (secret) => {
    const receiver = await startReceiver();
    try {
      const hook = receiver.at();
      const url = `${hook.url}?a[0]=1&b=$c`;
      const command = curlCommand({
        url,
        id: head.id,
        body: event,
        signatureHeader: 'acme-signature',
        headerPrefix: 'svix',
      });
      await promisify(execFile)('sh', ['-c', command], { env: { PATH: process.env.PATH, WEBHOOK_SECRET: secret } });

      const [{ target, headers, body }] = await hook.requests(1);
      expect(target).toMatch(/\?a\[0\]=1&b=\$c$/);
      expect(body.toString()).toBe(event);
      expect(new Webhook(standardSecret(secret)).verify(body, headers)).toMatchObject({ id: head.id });
      for (const part of ['id', 'timestamp', 'signature'])
        expect(headers[`svix-${part}`]).toBe(headers[`webhook-${part}`]);
      expect(Stripe.webhooks.signature.verifyHeader(body, headers['acme-signature'], secret, 300)).toBe(true);
    } finally {
      await receiver.close();
    }
  },
);
