import { isKafkaDown } from '#surehook/kafka';
import { Database, isPostgresDown, migrateDatabase } from '#surehook/postgres';
import { log, OperatorError, pause, type Settings } from '#surehook/runtime';
import { createTopics } from './migrate';
import { SCHEMA } from './schema';
import { StandIn } from './stand-in';

const RETRY_MS = 1000;

const IS_DOWN = { postgres: isPostgresDown, kafka: isKafkaDown };
const NAMES = { postgres: 'Postgres', kafka: 'Kafka' };

/** Takes a starting process through an outage of Postgres or Kafka. What waiting cannot cure is thrown. */
export class StoreWait {
  private readonly standIn?: StandIn;

  constructor(
    private readonly settings: Settings,
    listens: boolean,
  ) {
    if (listens) this.standIn = new StandIn(settings);
  }

  /** Kafka is needed only to migrate: afterwards each consumer waits for it by itself, and the API works meanwhile. */
  async migrate(): Promise<void> {
    await this.until('postgres', () => migrateDatabase(this.settings, SCHEMA));
    await this.until('kafka', () => createTopics(this.settings));
  }

  open(): Promise<Database> {
    return this.until('postgres', () => Database.open(this.settings));
  }

  /** Frees the port. */
  async end(): Promise<void> {
    await this.standIn?.close();
  }

  private async until<T>(store: keyof typeof IS_DOWN, work: () => Promise<T>): Promise<T> {
    for (let logged: string | undefined; ; await pause(RETRY_MS)) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof OperatorError) || !IS_DOWN[store](error.cause ?? error)) throw error;
        const cause = error.message;
        if (cause !== logged) log.warn({ cause }, `waiting for ${NAMES[store]}`);
        logged = cause;
        await this.standIn?.report(store, cause);
      }
    }
  }
}
