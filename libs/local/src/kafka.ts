import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Child } from './child';
import { freePort } from './free-port';
import { resolveJars } from './maven-jars';
import { PACKAGE_ROOT } from './package-root';
import { requireJava } from './programs';
import { Launch, Server } from './server';

export const KAFKA_POM = join(PACKAGE_ROOT, 'infra/kafka/pom.xml');

type Properties = Record<string, string | number | boolean>;

export interface KafkaOptions {
  dir: string;
  /** How many brokers. With three, topics default to three replicas, two of them in sync. */
  size?: number;
  /** Added to, or replacing, each broker's properties. */
  properties?: Properties;
  heap?: string;
  /** For the JVM, such as a system property. */
  jvmFlags?: string[];
  /** Names the jars of another version of Kafka. */
  pom?: string;
  /** More listeners for a single broker, each named after its protocol: `SASL_SSL://127.0.0.1:PORT`. */
  listeners?: string[];
  /** What clients are told in place of those. */
  advertised?: string[];
  /** For `StorageTool format`, such as `--add-scram`. */
  formatArguments?: string[];
  /** Given a broker's port, opens a proxy to it and gives the proxy's port, which clients are then told to use. */
  via?: (port: number) => Promise<number>;
}

// Beside Node and Postgres on a few cores, the optimising compiler and a concurrent collector cost more than they save.
const JVM_FLAGS = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData', '-Xms128m'];
const LOG_FLAGS = ['defaultLogLevel=warn', 'showDateTime=true', 'log.kafka.server.KafkaRaftServer=info'].map(
  (flag) => `-Dorg.slf4j.simpleLogger.${flag}`,
);
const CLUSTER_ID = createHash('sha256').update('surehook').digest().subarray(0, 16).toString('base64url');

const PROPERTIES: Properties = {
  'process.roles': 'broker,controller',
  'controller.listener.names': 'CONTROLLER',
  'inter.broker.listener.name': 'PEER',
  'listener.security.protocol.map':
    'PEER:PLAINTEXT,CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL,SASL_PLAINTEXT:SASL_PLAINTEXT',
  // As on managed clusters.
  'auto.create.topics.enable': false,
  // A killed broker may register again only after this, and its partitions move only then.
  'broker.session.timeout.ms': 6000,
  'broker.heartbeat.interval.ms': 1000,
  'group.initial.rebalance.delay.ms': 0,
  'group.min.session.timeout.ms': 1000,
  'offsets.topic.num.partitions': 1,
  'transaction.state.log.num.partitions': 1,
  'num.network.threads': 2,
  'num.io.threads': 4,
  'background.threads': 2,
  'log.cleaner.dedupe.buffer.size': 8 * 1024 * 1024,
  'log.index.size.max.bytes': 1024 * 1024,
  'log.segment.delete.delay.ms': 1000,
  'metadata.max.idle.interval.ms': 5000,
};

/** One broker, which is also a controller. */
export class KafkaNode extends Server {
  constructor(
    dir: string,
    readonly address: string,
    private readonly properties: Properties,
    private readonly options: KafkaOptions,
  ) {
    super(dir, { stop: 'SIGTERM', abort: 'SIGKILL' });
  }

  protected async prepare(): Promise<Launch> {
    const { pom = KAFKA_POM, heap = '512m', jvmFlags = [], formatArguments = [] } = this.options;
    const command = requireJava();
    const jvm = [...JVM_FLAGS, ...LOG_FLAGS, ...jvmFlags, `-Xmx${heap}`, '-cp', await resolveJars(pom)];
    const [config, data] = [join(this.dir, 'server.properties'), join(this.dir, 'data')];
    // A relative log.dirs needs no escaping, whatever characters the directory's name has.
    const lines = Object.entries({ ...this.properties, 'log.dirs': 'data' }).map((entry) => `${entry.join('=')}\n`);
    const options = { cwd: this.dir };
    mkdirSync(this.dir, { recursive: true });
    writeFileSync(config, lines.join(''));
    if (!existsSync(join(data, 'meta.properties'))) {
      rmSync(data, { recursive: true, force: true });
      const format = ['kafka.tools.StorageTool', 'format', `--cluster-id=${CLUSTER_ID}`, '-c', config];
      await new Child(command, [...jvm, ...format, ...formatArguments], options).succeeded();
    }
    return { command, args: [...jvm, 'kafka.Kafka', config], options, ready: /Kafka Server started/ };
  }
}

/** A private cluster in KRaft mode, run from Apache's own jars. */
export class LocalKafka {
  private constructor(readonly nodes: KafkaNode[]) {}

  static async start(options: KafkaOptions): Promise<LocalKafka> {
    const { dir, size = 1, properties, listeners = [], advertised: told = listeners, via } = options;
    const seats = await Promise.all(Array.from({ length: size }, () => takePorts(via)));
    const common = {
      ...PROPERTIES,
      ...replication(Math.min(size, 3)),
      'controller.quorum.voters': seats.map(({ voter }, i) => `${i + 1}@${voter}`).join(),
      ...properties,
    };
    const kafka = new LocalKafka(
      seats.map(({ client, advertised, peer, voter }, i) => {
        const own = {
          'node.id': i + 1,
          listeners: [`PLAINTEXT://${client}`, `PEER://${peer}`, `CONTROLLER://${voter}`, ...listeners].join(),
          'advertised.listeners': [`PLAINTEXT://${advertised}`, `PEER://${peer}`, ...told].join(),
        };
        return new KafkaNode(resolve(dir, String(i + 1)), advertised, { ...common, ...own }, options);
      }),
    );
    await kafka.start();
    return kafka;
  }

  /** Comma-separated, as SUREHOOK_KAFKA_BROKERS takes them. */
  get brokers(): string {
    return this.nodes.map((node) => node.address).join();
  }

  async start(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.start()));
  }

  async stop(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.stop()));
  }

  async kill(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.kill()));
  }
}

async function takePorts(
  via: KafkaOptions['via'],
): Promise<Record<'client' | 'advertised' | 'peer' | 'voter', string>> {
  const at = (port: number): string => `127.0.0.1:${port}`;
  const port = await freePort();
  const advertised = at(via ? await via(port) : port);
  return { client: at(port), advertised, peer: at(await freePort()), voter: at(await freePort()) };
}

function replication(replicas: number): Properties {
  const inSync = Math.max(1, replicas - 1);
  return {
    'default.replication.factor': replicas,
    'min.insync.replicas': inSync,
    'offsets.topic.replication.factor': replicas,
    'transaction.state.log.replication.factor': replicas,
    'transaction.state.log.min.isr': inSync,
  };
}
