import type { DestinationName } from '../endpoint';
import { kinesis, s3, sqs } from './aws';
import type { DestinationDescription } from './description';
import { http } from './http';
import { kafka } from './kafka';
import { rabbitmq } from './rabbitmq';
import { pull } from './pull';

export * from './auth';
export {
  attributeFlaw,
  isFifoQueue,
  MAX_AWS_MESSAGE_BYTES,
  MAX_S3_METADATA_BYTES,
  MAX_SQS_ATTRIBUTES,
  metadataBytes,
  s3PathOf,
} from './aws';
export * from './description';
export { fitsAmqpName, vhostOf } from './rabbitmq';

export const DESCRIPTIONS: Partial<Record<DestinationName, DestinationDescription>> = {
  http,
  kafka,
  rabbitmq,
  sqs,
  kinesis,
  s3,
  pull,
};
