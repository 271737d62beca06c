import { once } from 'node:events';
import { startReceiver } from '#surehook/testing';
import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage, receiver;
beforeAll(async () => void ([stage, receiver] = await Promise.all([startStage({}), startReceiver()])));
afterAll(() => Promise.all([stage?.stop(), receiver.close()]));

async function fillKey(page, id, region) {
  await page.getByLabel('Access key id').fill(id);
  await page.getByLabel('Secret access key').fill('made-up-secret');
  await page.getByLabel('Region').fill(region);
}

async function edit(page, change) {
  await button(page, 'Edit').click();
  await change();
  await button(page, 'Save').click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}

it.each([
  ['sqs', 'An Amazon SQS queue', 1280],
  ['kinesis', 'An Amazon Kinesis stream', 360],
  ['s3', 'An S3 bucket', 360],
])('adds an endpoint for %s, and keeps its key until another is given', async (service, label, width) => {
  const { open } = await stage.customer();
  async function credentialInUse(page) {
    const arriving = once(receiver.server, 'request');
    await stage.api.ok('POST', `/v1/endpoints/${/ep_\w+/.exec(page.url())[0]}/test`, { type: 'invoice.paid' });
    const [{ headers }] = await arriving;
    return /Credential=([^,]*)/.exec(headers.authorization)[1].replace(/\/\d{8}/, '');
  }

  async function journey(page) {
    await button(page, 'Add endpoint').click();
    const dialog = page.getByRole('dialog');
    await button(dialog, 'Use a queue, a bucket or polling instead').click();
    await dialog.getByLabel('Send to').selectOption({ label });
    await dialog.getByLabel('URL', { exact: true }).fill(`${receiver.url}/123456789012/events`);
    if (service === 'kinesis') await dialog.getByLabel('Stream', { exact: true }).fill('orders');
    await fillKey(dialog, 'FIRST', 'Europe (Ireland)');
    await button(dialog, 'Add endpoint').click();
    await sees(dialog, 'Must be a region, such as eu-west-1');
    await expectAccessible(page);
    await dialog.getByLabel('Region').fill('eu-west-1');
    await button(dialog, 'Add endpoint').click();
    await page.waitForURL(/ep_/);
    await sees(page, service === 'kinesis' ? `${label}: orders` : label);

    await edit(page, () => dialog.getByLabel('Description').fill('For the warehouse'));
    expect(await credentialInUse(page)).toBe(`FIRST/eu-west-1/${service}/aws4_request`);
    await edit(page, () => fillKey(dialog, 'SECOND', 'us-east-2'));
    expect(await credentialInUse(page)).toBe(`SECOND/us-east-2/${service}/aws4_request`);
    await page.reload();
    await page.waitForTimeout(2500);
  }
  await open('endpoints', journey, { viewport: { width, height: 900 } });
});
