import { API_KEYS, encoded, type Question } from '../cluster/kafkajs';
import { Reader, Writer } from './bytes';

export interface EpochEnd {
  errorCode: number;
  /** The offset at which the next leader began to write; negative if the broker does not know the epoch. */
  offset: number;
}

export const EPOCH_END_VERSION = 3;
const CONSUMER = -1;

/** OffsetForLeaderEpoch, which kafkajs lacks: how much of what one leader wrote is in today's log. */
export function epochEndRequest(
  { topic, number, leaderEpoch = -1 }: { topic: string; number: number; leaderEpoch?: number },
  epoch: number,
): Question<EpochEnd> {
  const writer = new Writer(26 + Buffer.byteLength(topic)).int32(CONSUMER);
  writer.int32(1).string(topic).int32(1).int32(number).int32(leaderEpoch).int32(epoch);
  return () => ({
    request: {
      apiKey: API_KEYS.OffsetForLeaderEpoch,
      apiVersion: EPOCH_END_VERSION,
      apiName: 'OffsetForLeaderEpoch',
      encode: () => encoded(writer.written),
    },
    decode(payload) {
      const reader = new Reader(payload, 8); // past the throttle time and the count of topics
      reader.text(reader.int16());
      return { errorCode: reader.skip(4).int16(), offset: reader.skip(8).int64() };
    },
  });
}
