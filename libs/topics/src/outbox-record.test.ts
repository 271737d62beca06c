import { outboxRecord } from './outbox-record';
import { MAX_EVENT_RECORD_BYTES } from './topics';

it('turns an outbox row that Kafka would refuse into a stub', () => {
  const { value, headers } = outboxRecord(
    'events',
    { outbox: 'billing', row: '7' },
    'x'.repeat(MAX_EVENT_RECORD_BYTES),
  );
  expect(value.toString()).toBe('x'.repeat(1024));
  expect(JSON.parse(headers['surehook-outbox'])).toEqual({ outbox: 'billing', row: '7', size: expect.any(Number) });
});
