import { encoded } from '../src/cluster/kafkajs';
import { Link } from '../src/cluster/link';
import { Writer } from '../src/wire/bytes';

/** Limits what a user may produce. kafkajs has no AlterClientQuotas, so the request is spelled out. */
export async function setQuota(broker: string, user: string, bytesPerSecond: number): Promise<void> {
  const rate = Buffer.alloc(8);
  rate.writeDoubleBE(bytesPerSecond);
  const entity = new Writer(200).int32(1).int32(1).string('user').string(user);
  const body = entity.int32(1).string('producer_byte_rate').bytes(rate).int8(0).int8(0).written;
  const request = { apiKey: 49, apiVersion: 0, apiName: 'AlterClientQuotas', encode: () => encoded(body) };
  const link = new Link(broker, {});
  const code = await link
    .send(() => ({ request, decode: (answer) => answer.readInt16BE(8) }))
    .finally(() => link.close());
  if (code !== 0) throw new Error(`Kafka refused the quota with error ${code}`);
}
