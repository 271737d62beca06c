import { attributeFlaw, isFifoQueue, MAX_AWS_MESSAGE_BYTES, MAX_SQS_ATTRIBUTES } from '#surehook/domain';
import { hash } from 'node:crypto';
import { headersOf, type Message, tooLarge } from '../destination';
import { lineOf } from './line-of';
import { type AwsService, hasField, jsonCall, unsendable } from './service';

/** The headers that give way, in this order, when there are too many. No signature covers or needs them. */
const DISPENSABLE = ['content-type', 'surehook-attempt', 'traceparent'];
/** SQS takes the characters that XML does. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const DATA_TYPE = 'String';

function attributesOf(message: Message): [name: string, value: string][] {
  const headers = new Map(Object.entries(headersOf(message)));
  for (const name of DISPENSABLE) if (headers.size > MAX_SQS_ATTRIBUTES) headers.delete(name);
  return [...headers];
}

function flawOf(body: string, attributes: [string, string][]): string | undefined {
  if (body === '') return 'The body is empty, and SQS takes no empty message';
  const forbidden = FORBIDDEN.exec(body)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  if (forbidden) return `The body has the character U+${forbidden}, which SQS does not take`;
  if (attributes.length > MAX_SQS_ATTRIBUTES) {
    return `The message has ${attributes.length} headers, and SQS takes at most ${MAX_SQS_ATTRIBUTES} attributes`;
  }
  for (const [name, value] of attributes) {
    const flaw = attributeFlaw(name, value);
    if (flaw) return `The header ${name} cannot be an attribute: ${flaw}`;
  }
  return undefined;
}

/** A group's id has up to 128 visible ASCII characters, and a subject may have 255 of any kind. */
const asGroupId = (line: string): string => (/^[!-~]{1,128}$/.test(line) ? line : hash('sha256', line));

export const sqs: AwsService = {
  name: 'sqs',
  title: 'SQS',

  request(message, url, target) {
    const attributes = attributesOf(message);
    const bytes = attributes.reduce((sum, [name, value]) => sum + name.length + DATA_TYPE.length + value.length, 0);
    if (message.body.length + bytes > MAX_AWS_MESSAGE_BYTES) {
      const limit = `SQS takes at most ${MAX_AWS_MESSAGE_BYTES}, of which the attributes need ${bytes}`;
      return tooLarge(message.body.length, limit);
    }
    const body = message.body.toString();
    const flaw = flawOf(body, attributes);
    if (flaw) return unsendable(flaw);
    return jsonCall('/', '1.0', 'AmazonSQS.SendMessage', {
      QueueUrl: url.href,
      MessageBody: body,
      MessageAttributes: Object.fromEntries(
        attributes.map(([name, StringValue]) => [name, { DataType: DATA_TYPE, StringValue }]),
      ),
      ...(isFifoQueue(url) && {
        MessageGroupId: asGroupId(lineOf(message, target)),
        MessageDeduplicationId: message.id,
      }),
    });
  },

  isReceipt: (answer) => hasField(answer, 'MessageId'),
};
