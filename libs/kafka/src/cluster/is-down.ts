/** In the words of Node, kafkajs, a token's issuer and `Link`, which keeps only the reason of a connection's end. */
const UNREACHABLE =
  /ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|UNREACH|no answer within|timeout|connection is closed|Closed connection|closed the connection(?!, as it does when it expects)|before secure TLS|answered 5\d\d/;

/** Whether Kafka is away, starting or electing, and has not refused a setting, a password or a request. */
export function isKafkaDown(error: unknown): boolean {
  const { name, message, retriable } = error as Error & { retriable?: boolean };
  return name === 'KafkaJSProtocolError' ? retriable === true : UNREACHABLE.test(message);
}
