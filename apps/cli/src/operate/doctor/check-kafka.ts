import { GROUPS, ingestGroup, type Kafka, planTopics } from '#surehook/topics';
import { type ClusterDescription, KafkaClient, type TopicDescription, type TopicPlan } from '#surehook/kafka';
import { sourceName, type TopicSource } from '#surehook/sources';
import { answeredWithin, type Settings } from '#surehook/runtime';
import type { Findings } from './check';

type Topic = TopicDescription & { plan: TopicPlan };

const FIRST_ANSWER_MS = 5000;

const reach = (kafka: KafkaClient): Promise<ClusterDescription> =>
  answeredWithin(FIRST_ANSWER_MS, 'Kafka', kafka.describeCluster());

/** Each of Surehook's topics that exists, with each group that reads it. */
async function readFaults(kafka: Kafka, existing: string[]): Promise<string[]> {
  const { events, deliveries, facts } = kafka.topics;
  const groupsOf = {
    [events]: [ingestGroup()],
    [deliveries]: [GROUPS.delivery],
    [facts]: [GROUPS.scheduler, GROUPS.history, GROUPS.recovery],
  };
  const faults = new Set<string | undefined>();
  for (const topic of existing) {
    for (const group of groupsOf[topic] ?? [GROUPS.tiers]) faults.add(await kafka.readFault(kafka.group(group), topic));
  }
  return [...faults].filter((fault) => fault !== undefined);
}

export async function checkKafka(kafka: Kafka, settings: Settings): Promise<Findings> {
  const cluster = await reach(kafka);
  const plans = planTopics(kafka.topics, settings);
  const missing = plans.map(({ name }) => name).filter((name) => !cluster.topics.includes(name));
  const topics: Topic[] = [];
  for (const plan of plans.filter(({ name }) => !missing.includes(name))) {
    topics.push({ plan, ...(await kafka.describeTopic(plan.name)) });
  }

  const about = (isSo: (topic: Topic) => boolean, text: string): string | false => {
    const names = topics.filter(isSo).map(({ plan }) => plan.name);
    return names.length > 0 && `${names.length === plans.length ? 'Every topic' : names.join(', ')}: ${text}`;
  };
  const shortfalls = (setting: string): string[] =>
    topics
      .filter(
        ({ config, plan }) => config[setting] !== '-1' && Number(config[setting]) < Number(plan.config?.[setting]),
      )
      .map(
        ({ config, plan }) => `${plan.name}: ${setting} is ${config[setting]}: raise it to ${plan.config![setting]}`,
      );

  return {
    summary: `brokers: ${cluster.brokers.length}, topics: ${topics.length}`,
    faults: [
      missing.length > 0 && `Missing, or hidden from this user: ${missing.join(', ')}: run \`surehook migrate\``,
      ...(await readFaults(
        kafka,
        topics.map(({ plan }) => plan.name),
      )),
      about(
        ({ config }) => config['cleanup.policy'] !== 'delete',
        'compaction would drop unread records: set cleanup.policy=delete',
      ),
      about(
        ({ partitions, config }) =>
          partitions.some((each) => !each.leader || each.inSyncReplicas < Number(config['min.insync.replicas'])),
        'a partition has no leader, or too few replicas in sync to be written: bring its brokers back',
      ),
    ],
    warnings: [
      ...shortfalls('retention.ms'),
      ...shortfalls('max.message.bytes'),
      about(
        ({ partitions }) => partitions.some((each) => each.inSyncReplicas < each.replicas),
        'a replica is out of sync: look at its broker',
      ),
      about(
        ({ config }) => Number(config['min.insync.replicas']) < 2,
        'one broker alone may hold a record: in production use three replicas and min.insync.replicas=2',
      ),
    ],
  };
}

export async function checkInputTopic(kafka: Kafka, source: TopicSource): Promise<Findings> {
  const { topic } = source;
  if (kafka.topics.all.includes(source.kafka ? sourceName(source) : topic)) {
    return {
      faults: ["It is Surehook's own: take it out of the sources file, or if it is elsewhere give it a `name`"],
    };
  }
  const cluster = source.kafka ? new KafkaClient(source.kafka) : kafka;
  if (!(await reach(cluster)).topics.includes(topic)) {
    return { faults: ['It is missing, or hidden from this user: create it, correct its name, or grant Read on it'] };
  }
  return {
    summary: `partitions: ${(await cluster.endOffsets(topic)).size}`,
    faults: [await cluster.readFault(kafka.group(ingestGroup(sourceName(source))), topic)],
  };
}
