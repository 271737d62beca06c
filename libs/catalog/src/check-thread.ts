// The thread that `SchemaChecker` starts.
import { parentPort } from 'node:worker_threads';
import { type Payload, TimedChecks } from './timed-checks';

export interface Round {
  /** The types whose schemas the thread has not seen yet, each with its schema's text. */
  schemas: [string, string][];
  payloads: Payload[];
}

const checks = new TimedChecks();

parentPort!.on('message', ({ schemas, payloads }: Round) => {
  for (const [type, schema] of schemas) checks.define(type, schema);
  parentPort!.postMessage(checks.checkSome(payloads));
});
