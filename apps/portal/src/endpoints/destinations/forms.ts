import type { Endpoint } from '../../api/types';
import { kinesis, s3, sqs } from './aws';
import type { DestinationForm } from './destination-form';
import { kafka } from './kafka';
import { rabbitmq } from './rabbitmq';

/** In the order in which they are offered. */
export const FORMS: Partial<Record<Endpoint['destination'], DestinationForm>> = {
  http: { label: 'A web address', url: { placeholder: 'https://example.com/webhooks' } },
  kafka,
  rabbitmq,
  sqs,
  kinesis,
  s3,
  pull: { label: 'Nowhere: I will fetch the events' },
};
