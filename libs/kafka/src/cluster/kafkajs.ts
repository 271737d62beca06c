/*
 * The parts of kafkajs that Surehook runs on: its connections (TLS, SASL, throttling) and its requests to one broker.
 * Its producer and consumer are left out, because they can acknowledge an unwritten partition, jump to the end of a
 * topic, stop for good on a bad batch, and miss heartbeats while a handler works. These parts are not in its public
 * index, which is safe only because the version is pinned.
 */
/* eslint-disable @typescript-eslint/no-require-imports */
import type { Broker, ISocketFactory, KafkaJSProtocolError, Logger, Mechanism, SASLOptions } from 'kafkajs';
import type { ConnectionOptions } from 'node:tls';

export type ApiName = 'Produce' | 'Fetch' | 'Metadata' | 'OffsetForLeaderEpoch';

/** The versions that a broker speaks, by the number of each kind of request. */
export type Offered = Record<number, { minVersion: number; maxVersion: number } | undefined>;

export interface Exchange<Answer> {
  request: { apiKey: number; apiVersion: number; apiName: string; encode(): unknown };
  decode(payload: Buffer): Answer | Promise<Answer>;
}

/** A request that takes its form from the versions that the broker offers. */
export type Question<Answer> = (offered: Offered) => Exchange<Answer>;

interface Connection {
  send<Answer>(exchange: {
    request: Exchange<Answer>['request'];
    response: { decode: Exchange<Answer>['decode']; parse(decoded: Answer): Answer };
  }): Promise<Answer>;
}

interface ConnectionPool {
  getConnection(): Promise<Connection>;
}

interface PoolOptions {
  host: string;
  port: number;
  clientId: string;
  ssl: ConnectionOptions | undefined;
  sasl: SASLOptions | Mechanism | undefined;
  socketFactory: ISocketFactory;
  connectionTimeout: number;
  enforceRequestTimeout: boolean;
  logger: Logger;
}

type ByTopic<Partition> = { topic: string; partitions: Partition[] }[];
type Offsets = Promise<{ responses: ByTopic<{ partition: number; offset: string; metadata: string | null }> }>;
type Member = { groupId: string; memberId: string };

/** kafkajs's own typing of a broker omits these calls. */
export interface BrokerApi extends Pick<Broker, 'connect'> {
  connectionPool: ConnectionPool;
  versions: Offered;
  findGroupCoordinator(request: { groupId: string; coordinatorType: 0 }): Promise<{
    coordinator: { host: string; port: number };
  }>;
  joinGroup(
    request: Member & {
      sessionTimeout: number;
      rebalanceTimeout: number;
      groupProtocols: { name: string; metadata: Buffer }[];
    },
  ): Promise<{
    generationId: number;
    leaderId: string;
    memberId: string;
    members: { memberId: string; memberMetadata: Buffer }[];
  }>;
  syncGroup(
    request: Member & { generationId: number; groupAssignment: { memberId: string; memberAssignment: Buffer }[] },
  ): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: Member & { groupGenerationId: number }): Promise<unknown>;
  leaveGroup(request: Member): Promise<unknown>;
  offsetCommit(
    request: Member & {
      groupGenerationId: number;
      topics: ByTopic<{ partition: number; offset: number; metadata: string }>;
    },
  ): Promise<unknown>;
  offsetFetch(request: { groupId: string; topics: ByTopic<{ partition: number }> }): Offsets;
  listOffsets(request: { isolationLevel: 1; topics: ByTopic<{ partition: number; timestamp: number }> }): Offsets;
  fetch(request: {
    maxWaitTime: number;
    topics: ByTopic<{ partition: number; fetchOffset: string; maxBytes: number }>;
  }): Promise<unknown>;
  createTopics(request: { topics: unknown[]; timeout: number }): Promise<unknown>;
  deleteTopics(request: { topics: string[]; timeout: number }): Promise<unknown>;
  deleteRecords(request: { topics: ByTopic<{ partition: number; offset: number }> }): Promise<unknown>;
  alterPartitionReassignments(request: {
    topics: { topic: string; partitionAssignment: { partition: number; replicas: number[] }[] }[];
    timeout: number;
  }): Promise<unknown>;
  describeConfigs(request: { resources: { type: number; name: string }[] }): Promise<{
    resources: { configEntries: { configName: string; configValue: string }[] }[];
  }>;
}

const BrokerClass: new (options: object) => BrokerApi = require('kafkajs/src/broker');
const PoolClass: new (options: PoolOptions) => ConnectionPool = require('kafkajs/src/network/connectionPool');
const RequestQueue = require('kafkajs/src/network/requestQueue');
const Encoder = require('kafkajs/src/protocol/encoder');
const { createLogger } = require('kafkajs/src/loggers');
const { requests } = require('kafkajs/src/protocol/requests');

export const errorOf: (code: number) => KafkaJSProtocolError =
  require('kafkajs/src/protocol/error').createErrorFromCode;

// With nothing pending, kafkajs re-arms a negative timeout for ever: about 9% of a core for each connection.
const scheduleCheck = RequestQueue.prototype.scheduleCheckPendingRequests;
RequestQueue.prototype.scheduleCheckPendingRequests = function (this: { pending: unknown[] }): void {
  if (this.pending.length > 0) scheduleCheck.call(this);
};

// kafkajs logs in again 10 s before a session ends. In a shorter session it would do so for every request, and the
// broker refuses a second login within a second.
Object.defineProperty(require('kafkajs/src/network/connection').prototype, 'reauthenticationThreshold', {
  get(this: { sessionLifetime: { toNumber(): number } }): number {
    return Math.min(10_000, Math.floor(this.sessionLifetime.toNumber() / 4));
  },
  set() {},
});

// kafkajs believes any length in an answer. A negative one has it read the same bytes again and again, and a huge one
// has it reserve that much memory.
const decoder = require('kafkajs/src/protocol/decoder').prototype;
for (const [method, bytes] of [
  ['readString', 2],
  ['readArray', 4],
] as const) {
  const read = decoder[method];
  decoder[method] = function (this: { buffer: Buffer; offset: number }, readItem?: unknown): unknown {
    const length = this.buffer.readIntBE(this.offset, bytes);
    if (length < -1 || length > this.buffer.length) throw new Error(`a length of ${length} does not fit the answer`);
    return read.call(this, readItem);
  };
}

/** kafkajs's own SCRAM logins, by mechanism. */
export const SCRAM_LOGINS: Record<string, ((login: object) => Mechanism['authenticationProvider']) | undefined> = {
  'scram-sha-256': require('kafkajs/src/broker/saslAuthenticator/scram256'),
  'scram-sha-512': require('kafkajs/src/broker/saslAuthenticator/scram512'),
};

// It logs harmless answers as errors. Every failure also reaches us as an exception, and is logged there.
const logger: Logger = createLogger({ level: 0, logCreator: () => () => {} });

export function createBroker(options: Omit<PoolOptions, 'logger'>): BrokerApi {
  return new BrokerClass({ connectionPool: new PoolClass({ ...options, logger }), logger });
}

export const API_KEYS: Record<ApiName, number> = require('kafkajs/src/protocol/requests/apiKeys');

export function offers(offered: Offered, api: ApiName, version: number): boolean {
  const range = offered[API_KEYS[api]];
  return range !== undefined && range.minVersion <= version && version <= range.maxVersion;
}

/** The latest version that both sides speak. */
export function versionOf(offered: Offered, api: ApiName, oldest: number, latest: number): number {
  for (let version = latest; version >= oldest; version--) if (offers(offered, api, version)) return version;
  throw new Error(`The Kafka broker offers no version of ${api} from ${oldest} to ${latest}`);
}

/** Leaves errors in the answer, where kafkajs would fail the whole request for one partition. */
export function kafkajsExchange<Answer>(api: ApiName, version: number, fields: object): Exchange<Answer> {
  const { request, response } = requests[api].protocol({ version })(fields);
  return { request, decode: response.decode };
}

/** The protocol's name for what went wrong, such as `UNKNOWN_MEMBER_ID`. */
export function errorType(error: unknown): string | undefined {
  return (error as Partial<KafkaJSProtocolError> | undefined)?.type;
}

export const crc32c: (bytes: Buffer) => number = require('kafkajs/src/protocol/recordBatch/crc32C');
export const murmur2: (key: string | Buffer) => number = require('kafkajs/src/producer/partitioners/default/murmur2');

/** Wraps an encoded request body as kafkajs expects it. */
export const encoded = (body: Buffer): unknown => new Encoder(body.length).writeBuffer(body);
