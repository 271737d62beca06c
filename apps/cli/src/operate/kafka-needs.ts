import { durabilityFor, FULL_REPLICAS } from '#surehook/kafka';
import { readSomeSettings, readTextFile } from '#surehook/runtime';
import { parseSources, sourceName, type TopicSource } from '#surehook/sources';
import { ingestGroup, planTopics, Topics } from '#surehook/topics';
import { Table } from '../client/output';

export interface Acl {
  /** The brokers of a source's own cluster. Null for Surehook's. */
  cluster: string | null;
  resource: 'topic' | 'group';
  pattern: 'prefixed' | 'literal';
  name: string;
  operations: string[];
}

export interface KafkaNeeds {
  topics: { name: string; partitions: number; replication_factor: number; config: Record<string, string> }[];
  acls: Acl[];
}

/** Needs no secret and no server, since whoever prepares a cluster may have neither. */
export function kafkaNeeds(environment: NodeJS.ProcessEnv): KafkaNeeds {
  const env = readSomeSettings(environment, [
    'SUREHOOK_KAFKA_PREFIX',
    'SUREHOOK_KAFKA_PARTITIONS',
    'SUREHOOK_MAX_AGE',
    'SUREHOOK_RETENTION',
    'SUREHOOK_SOURCES',
  ]);
  const { SUREHOOK_KAFKA_PREFIX: prefix, SUREHOOK_SOURCES: path } = env;
  const sources = path ? parseSources(readTextFile(path), path, environment).topics : [];
  const topics = planTopics(new Topics(prefix), { env }).map(({ name, partitions, config }) => {
    const settings = Object.entries({ ...durabilityFor(FULL_REPLICAS), ...config });
    const asText = Object.fromEntries(settings.map(([setting, value]) => [setting, String(value)]));
    return { name, partitions, replication_factor: FULL_REPLICAS, config: asText };
  });
  const own = { cluster: null, pattern: 'prefixed', name: `${prefix}.` } as const;
  const acls: Acl[] = [
    { ...own, resource: 'topic', operations: ['Read', 'Write', 'Describe', 'DescribeConfigs'] },
    { ...own, resource: 'group', operations: ['Read', 'Describe'] },
    ...sources.flatMap((source) => aclsOf(source, prefix)),
  ];
  return { topics, acls };
}

function aclsOf(source: TopicSource, prefix: string): Acl[] {
  const cluster = source.kafka?.brokers.join() ?? null;
  const read = { cluster, pattern: 'literal' as const, operations: ['Read', 'Describe'] };
  const topic: Acl = { ...read, resource: 'topic', name: source.topic };
  const group: Acl = { ...read, resource: 'group', name: `${prefix}.${ingestGroup(sourceName(source))}` };
  return cluster ? [topic, group] : [topic];
}

export function describeNeeds({ topics, acls }: KafkaNeeds): string {
  const topicRows = topics.map(({ name, partitions, replication_factor, config }) => {
    const settings = Object.entries(config).map((setting) => setting.join('='));
    return [name, partitions, replication_factor, settings.join()];
  });
  const aclRows = acls.map((acl) => [acl.resource, acl.pattern, acl.name, acl.operations.join(), acl.cluster ?? 'own']);
  return [
    'Topics to create:',
    new Table(['TOPIC', 'PARTITIONS', 'REPLICAS', 'SETTINGS']).render(topicRows),
    "ACLs that allow Surehook's user:",
    new Table(['RESOURCE', 'PATTERN', 'NAME', 'OPERATIONS', 'CLUSTER']).render(aclRows),
    `With fewer than ${FULL_REPLICAS} brokers, use one replica for each, and min.insync.replicas=1.`,
    `For \`surehook migrate\` to create the topics itself, also allow Create on topics prefixed ${acls[0]!.name}`,
  ].join('\n');
}
