import { OperatorError, type Settings } from '#surehook/runtime';
import { CreationRefused, KafkaClient, type Offsets } from '#surehook/kafka';
import { planTopics, Topics } from './topics';

/** The cluster as one install sees it: its own topics and groups, under its prefix. */
export class Kafka extends KafkaClient {
  readonly topics: Topics;

  constructor(private readonly settings: Settings) {
    super(settings.kafka);
    this.topics = new Topics(settings.kafka.prefix);
  }

  group(name: string): string {
    return `${this.settings.kafka.prefix}.${name}`;
  }

  /** Safe to repeat and to race. It changes no topic that exists. */
  createTopics(): Promise<void> {
    return this.ensureTopics(planTopics(this.topics, this.settings)).catch((error: unknown) => {
      if (!(error instanceof CreationRefused)) throw error;
      const cure = "Have the cluster's admin create the topics and ACLs that `surehook topics` prints";
      throw new OperatorError(`${error.message}\n${cure}`);
    });
  }

  /** `groupName` is a subscription's `group`, without the prefix. Partitions with no commit are left out. */
  committedOffsets(groupName: string, topic: string): Promise<Offsets> {
    return this.groupOffsets(this.group(groupName), topic);
  }
}
