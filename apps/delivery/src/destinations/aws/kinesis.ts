import { MAX_AWS_MESSAGE_BYTES } from '#surehook/domain';
import { tooLarge } from '../destination';
import { lineOf } from './line-of';
import { type AwsService, hasField, jsonCall } from './service';

export const kinesis: AwsService = {
  name: 'kinesis',
  title: 'Kinesis',

  request(message, url, target) {
    const key = lineOf(message, target);
    const keyBytes = Buffer.byteLength(key);
    if (message.body.length + keyBytes > MAX_AWS_MESSAGE_BYTES) {
      const limit = `Kinesis takes at most ${MAX_AWS_MESSAGE_BYTES}, of which the partition key needs ${keyBytes}`;
      return tooLarge(message.body.length, limit);
    }
    const stream = target.options!.stream!;
    return jsonCall(url.pathname, '1.1', 'Kinesis_20131202.PutRecord', {
      [stream.startsWith('arn:') ? 'StreamARN' : 'StreamName']: stream,
      PartitionKey: key,
      Data: message.body.toString('base64'),
    });
  },

  isReceipt: (answer) => hasField(answer, 'SequenceNumber'),
};
