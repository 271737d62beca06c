import { KafkaClient } from '#surehook/kafka';
import { expectAccessible } from './portal-browser';
import { button, sees, startStage } from './portal-stage';

let stage, kafka;
beforeAll(async () => {
  stage = await startStage({});
  kafka = new KafkaClient({ brokers: stage.surehook.brokers.split(',') });
});
afterAll(() => Promise.all([stage?.stop(), kafka?.close()]));

async function choose(page, label) {
  await button(page, 'Add endpoint').first().click();
  expect(await page.getByLabel('Send to').count()).toBe(0);
  await button(page, 'Use a queue, a bucket or polling instead').click();
  await page.getByLabel('Send to').selectOption({ label });
}
const submit = (page, name) => button(page.getByRole('dialog'), name).click();

it('adds a Kafka topic, removes its login, and shows a test that the broker took', async () => {
  const topic = `${stage.surehook.prefix}.theirs`;
  await kafka.ensureTopics([{ name: topic, partitions: 1 }]);
  const url = `kafka://${stage.surehook.brokers.split(',')[0]}/${topic}`;
  const { open } = await stage.customer();
  await open('endpoints', async (page) => {
    await choose(page, 'A Kafka topic');
    await page.getByLabel('URL', { exact: true }).fill(url);
    await page.getByLabel('SASL user').fill('acme');
    await submit(page, 'Add endpoint');
    await sees(page, 'Is required');
    await expectAccessible(page);
    await page.getByLabel('SASL password').fill('secret');
    await submit(page, 'Add endpoint');
    await page.waitForURL(/endpoints\/ep_/);

    await button(page, 'Edit').click();
    await page.getByLabel('URL', { exact: true }).fill(url.replace('127.0.0.1', 'localhost'));
    await submit(page, 'Save');
    await sees(page, 'must be given again');
    await page.getByLabel('URL', { exact: true }).fill(url);
    await page.getByLabel('Remove the saved login').check();
    await submit(page, 'Save');

    await button(page, 'Send a test').click();
    await submit(page, 'Send');
    await sees(page, 'Partition 0, offset 0');
    await sees(page, 'Delivered');
  });
});

it('adds a RabbitMQ exchange, and changes the exchange without losing the password', async () => {
  const { open, hook, tenant_id } = await stage.customer();
  await open('endpoints', async (page) => {
    await choose(page, 'A RabbitMQ exchange');
    await page.getByLabel('URL', { exact: true }).fill(`amqp://acme:secret@${new URL(hook.url).host}/shop`);
    await page.getByLabel('Exchange', { exact: true }).fill('events');
    await submit(page, 'Add endpoint');
    await sees(page, 'A RabbitMQ exchange: events');
    await button(page, 'Edit').click();
    await page.getByLabel('Exchange', { exact: true }).fill('invoices');
    await submit(page, 'Save');
    await sees(page, 'A RabbitMQ exchange: invoices');
  });
  expect((await stage.api.list('/v1/endpoints', { tenant_id })).at(-1).has_credentials).toBe(true);
});
