import { LoginRefused, noLeader, partitionOfKey, Throttled, TopicWriter } from '#surehook/kafka';
import type { PasswordLogin } from '#surehook/runtime';
import { LRUCache } from 'lru-cache';
import type { Target } from '../../attempt/targets';
import { type BrokerConnections, identityOf, type UseBroker } from '../brokers/broker-connections';
import { connectionFailed, failed, loginFailed } from '../brokers/broker-failure';
import { type Destination, headersOf, headOf, type Message, type Outcome, tooLarge } from '../destination';

/** What is known of an endpoint's cluster. Brokers are named by URLs, in the endpoint's own protocol. */
interface Layout {
  /** By partition. */
  leaders: (string | undefined)[];
  /** Whom to ask for them. One that fails goes to the end, so the URL's own broker may be down for a while. */
  informants: string[];
  /** On the monotonic clock. Until then, a topic's new partitions go unused. */
  goodUntil: number;
}

const LAYOUT_MS = 60_000;
const MAX_INFORMANTS = 4;
const DEFAULT_PORT = 9092;

const MOVED = ['NOT_LEADER_FOR_PARTITION', 'UNKNOWN_TOPIC_OR_PARTITION'];
const TOO_LARGE = ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE'];

/** Kafka's own errors say what they are, and whether they pass by themselves. */
type KafkaError = Error & { type?: string; retriable?: boolean };

/** Writes each message as a record, with `acks=all`. Every broker that the cluster names is reached through the dialer. */
export class KafkaDestination implements Destination {
  private readonly layouts = new LRUCache<string, Layout>({
    maxSize: 16 * 1024 * 1024,
    sizeCalculation: ({ leaders }) => leaders.reduce((size, leader = '') => size + 8 + leader.length, 512),
  });

  constructor(private readonly connections: BrokerConnections) {}

  send(message: Message, target: Target): Promise<Outcome> {
    return this.connections
      .attempt(target, message.timeoutMs, (use) =>
        this.write(message, target, use).catch((error: KafkaError) => {
          // A leader has moved since the layout was read. The record was not written, so it can go again at once.
          if (!MOVED.includes(error.type!)) throw error;
          return this.write(message, target, use);
        }),
      )
      .catch((error: KafkaError) => outcomeOf(error, message));
  }

  private async write(message: Message, target: Target, use: UseBroker): Promise<Outcome> {
    const layout = await this.layoutOf(target, use);
    // With no subject, the id spreads the events out, and brings a repeat to the same partition.
    const key = headOf(message).subject ?? message.id;
    const partition = partitionOfKey(key, layout.leaders.length);
    const record = { key, value: message.body, headers: headersOf(message) };
    try {
      const leader = layout.leaders[partition];
      if (!leader) throw noLeader(topicOf(target));
      const offset = await atBroker(leader, target, use, (writer) => writer.write(partition, record));
      return { kind: 'ok', excerpt: `Partition ${partition}, offset ${offset}` };
    } catch (error) {
      if (!(error instanceof Throttled)) layout.goodUntil = 0;
      throw error;
    }
  }

  private async layoutOf(target: Target, use: UseBroker): Promise<Layout> {
    const known = this.layouts.get(identityOf(target));
    if (known && performance.now() < known.goodUntil) return known;
    const { protocol, hostname, port } = new URL(target.url);
    const first = `${protocol}//${hostname}:${port || DEFAULT_PORT}`;
    const [informant = first, ...others] = known?.informants ?? [];
    try {
      const addresses = await atBroker(informant, target, use, (writer) => writer.leaders());
      if (addresses.length === 0) throw noLeader(topicOf(target));
      const leaders = addresses.map((address) => address && brokerUrl(protocol, address));
      const informants = [...new Set([informant, first, ...leaders])].filter((url) => url !== undefined);
      const layout = {
        leaders,
        informants: informants.slice(0, MAX_INFORMANTS),
        goodUntil: performance.now() + LAYOUT_MS,
      };
      this.layouts.set(identityOf(target), layout);
      return layout;
    } catch (error) {
      if (known) known.informants = [...others, informant];
      throw error;
    }
  }
}

const topicOf = ({ path }: Target): string => path.slice(1);

/** `address` is as a broker gave it: `HOST:PORT`, with no brackets around an IPv6 host. */
function brokerUrl(protocol: string, address: string): string {
  const [, host = '', port] = /^\[?([\w.:-]{1,253})\]?:(\d{1,5})$/.exec(address) ?? [];
  const url = `${protocol}//${host.includes(':') ? `[${host}]` : host}:${port}`;
  if (!URL.canParse(url))
    throw new Error(`the cluster names a broker at ${JSON.stringify(address)}, which is no address`);
  return url;
}

function atBroker<Result>(
  url: string,
  target: Target,
  use: UseBroker,
  work: (writer: TopicWriter) => Promise<Result>,
): Promise<Result> {
  return use(url, (socket) => new TopicWriter(new URL(url).host, socket, topicOf(target), loginOf(target)), work);
}

function loginOf({ secrets }: Target): PasswordLogin | undefined {
  if (secrets?.auth?.type !== 'sasl') return undefined;
  const { mechanism, username, password } = secrets.auth;
  return { mechanism, username, password };
}

function outcomeOf(error: KafkaError, { body }: Message): Outcome {
  if (error instanceof LoginRefused) return loginFailed(error.message);
  if (error instanceof Throttled) {
    return { ...failed('slow_down', `Kafka: ${error.message}`), retryAfter: String(Math.ceil(error.waitMs / 1000)) };
  }
  if (!error.type) return connectionFailed(error.cause instanceof Error ? error.cause : error);
  if (TOO_LARGE.includes(error.type)) return tooLarge(body.length, "the topic's max.message.bytes is less");
  // Kafka counts a missing topic as passing, but the cluster itself is well.
  return failed(
    error.retriable && error.type !== 'UNKNOWN_TOPIC_OR_PARTITION' ? 'unavailable' : 'rejected',
    error.message,
  );
}
