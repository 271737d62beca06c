import { Invalid, Unavailable } from '#surehook/domain';
import type { RegistryAccess } from '#surehook/sources';
import { LRUCache } from 'lru-cache';
import type { Decoder } from './decoder';
import { RegistryClient, type SchemaSet } from './registry-client';

const MAX_SCHEMAS = 1000;

/** By a frame's `schema`: how to read it, or why that cannot be done. */
export type Decoders = Map<string, Decoder | Invalid>;

/** One source's Schema Registry. A schema never changes, so it is fetched once. */
export class Registry {
  /** Why the latest records had to wait, if they had to. */
  problem?: string;
  private readonly client: RegistryClient;
  private readonly known = new LRUCache<string, Decoder | Invalid>({ max: MAX_SCHEMAS });

  constructor(access: RegistryAccess) {
    this.client = new RegistryClient(access);
  }

  /** Throws while the registry is unavailable, so that the records wait and none is rejected for that. */
  async decoders(schemas: Iterable<string>): Promise<Decoders> {
    const decoders: Decoders = new Map();
    for (const schema of new Set(schemas)) decoders.set(schema, this.known.get(schema) ?? (await this.learn(schema)));
    this.problem = undefined;
    return decoders;
  }

  private async learn(schema: string): Promise<Decoder | Invalid> {
    try {
      const decoder = compile(schema, await this.client.fetch(schema));
      this.known.set(schema, decoder);
      return decoder;
    } catch (error) {
      // Not remembered: the schema may be there when the record is retried.
      if (error instanceof Invalid) return error;
      if (error instanceof Unavailable) this.problem = error.message;
      throw error;
    }
  }
}

/* eslint-disable @typescript-eslint/no-require-imports -- each library is loaded only when a record needs it */
const COMPILERS: Record<string, (files: SchemaSet['files']) => Decoder> = {
  AVRO: (files) => (require('./avro') as typeof import('./avro')).avroDecoder(files),
  PROTOBUF: (files) => (require('./protobuf') as typeof import('./protobuf')).protobufDecoder(files),
  JSON: () => (json) => ({ json }),
};

function compile(schema: string, { type, files }: SchemaSet): Decoder | Invalid {
  try {
    if (!Object.hasOwn(COMPILERS, type)) throw new Error(`it is ${type}, and not Avro, Protobuf or JSON Schema`);
    return COMPILERS[type]!(files);
  } catch (error) {
    return new Invalid(
      'unreadable_schema',
      `The registry's schemas/${schema} cannot be used: ${(error as Error).message}`,
    );
  }
}
