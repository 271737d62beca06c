import type { JsonPart } from '#surehook/domain';
import type { z } from 'zod';
import type { NativeApi } from './native-api';

/** One request to Svix's API, whose key has been recognised. */
export interface Call {
  /** The path's parameters. Each takes an id or a second name. */
  names: Record<'app' | 'endpoint' | 'message' | 'attempt' | 'type' | 'task', string>;
  query<Schema extends z.ZodType>(schema: Schema): z.output<Schema>;
  body<Schema extends z.ZodType>(schema: Schema): z.output<Schema>;
  /** The body as it was written. */
  text: string;
  /** A digest of the `Idempotency-Key` and the path, since Svix holds a key to one URL. */
  onceKey?: string;
  /** Surehook's own API, under the caller's key. */
  api: NativeApi;
  publish(fields: object, data: JsonPart): Promise<{ accepted_at: Date }>;
}

/** For an operation with more than one status of success. */
export class WithStatus {
  constructor(
    readonly status: number,
    readonly body: object,
  ) {}
}

export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** After `/api/v1`. */
  path: string;
  /** 200 unless given. An operation that gives nothing is answered with 204. */
  status?: number;
  answer(call: Call): Promise<object | void>;
}
