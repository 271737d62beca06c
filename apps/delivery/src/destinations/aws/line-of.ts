import type { Target } from '../../attempt/targets';
import { headOf, type Message } from '../destination';

/** Names the messages that the service must keep in order: a FIFO queue's group, or a stream's partition key. */
export function lineOf(message: Message, { id, ordering }: Target): string {
  return ordering === 'endpoint' ? id : (headOf(message).subject ?? message.id);
}
