import { DESCRIPTIONS, type DestinationName } from '#surehook/domain';
import type { Settings } from '#surehook/runtime';
import { OwnFailure } from '../attempt/own-failure';
import type { Target } from '../attempt/targets';
import { AwsDestination } from './aws/aws-destination';
import { kinesis } from './aws/kinesis';
import { s3 } from './aws/s3';
import { sqs } from './aws/sqs';
import { BrokerConnections } from './brokers/broker-connections';
import { type Destination, type Message, type Outcome, tooLarge } from './destination';
import { Dialer } from './http/dialer';
import { HttpDestination } from './http/http-destination';
import { KafkaDestination } from './kafka/kafka-destination';
import { RabbitMqDestination } from './rabbitmq/rabbitmq-destination';

/** The cure is an upgrade. */
const UNKNOWN_RETRY_MS = 30_000;

/** Hands each message to its endpoint's destination. None of them opens or loads anything until it is sent one. */
export class Destinations implements Destination {
  private readonly byName: Partial<Record<DestinationName, Destination>>;

  constructor(settings: Settings) {
    const dialer = new Dialer(settings.egress);
    const http = new HttpDestination(dialer, settings.env.SUREHOOK_MAX_SOCKETS);
    const brokers = new BrokerConnections(dialer, settings.env.SUREHOOK_MAX_SOCKETS);
    this.byName = {
      http,
      kafka: new KafkaDestination(brokers),
      rabbitmq: new RabbitMqDestination(brokers),
      sqs: new AwsDestination(sqs, http),
      kinesis: new AwsDestination(kinesis, http),
      s3: new AwsDestination(s3, http),
    };
  }

  send(message: Message, target: Target): Promise<Outcome> {
    const name = target.destination;
    const destination = this.byName[name];
    if (!destination) throw new OwnFailure(`the destination ${name} needs a later release`, UNKNOWN_RETRY_MS);
    const most = DESCRIPTIONS[name]?.maxBodyBytes;
    if (most === undefined || message.body.length <= most) return destination.send(message, target);
    return Promise.resolve(tooLarge(message.body.length, `${name} takes at most ${most}`));
  }
}
