import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Round } from './check-thread';
import type { Finding, Payload } from './timed-checks';

/** A payload with the JSON text of the schema that it has to fit. */
export type Case = Payload & { schema: string };

interface Request {
  owner: string;
  cases: Case[];
  stopAtFault: boolean;
  findings: Finding[];
  resolve(findings: Finding[]): void;
  reject(error: unknown): void;
}

/** What the thread does not reach in a round is copied to it again, so a round is kept small. */
const ROUND = { cases: 250, characters: 2 ** 18 };

/** Checks payloads on a thread of its own, started at first use, so that no schema can hold up the event loop. */
export class SchemaChecker {
  private thread?: { worker: Worker; schemas: Map<string, string> };
  /** By owner, in the order of their turns. */
  private readonly waiting = new Map<string, Request[]>();
  private running = false;

  /** A finding for each case; with `stopAtFault`, at least up to the first fault. Owners take turns. */
  check(owner: string, cases: Case[], { stopAtFault = false } = {}): Promise<Finding[]> {
    return new Promise((resolve, reject) => {
      if (cases.length === 0) return resolve([]);
      if (!this.waiting.has(owner)) this.waiting.set(owner, []);
      this.waiting.get(owner)!.push({ owner, cases, stopAtFault, findings: [], resolve, reject });
      if (!this.running) void this.run();
    });
  }

  private async run(): Promise<void> {
    this.running = true;
    while (this.waiting.size > 0) {
      const round = this.nextRound();
      try {
        const findings = await this.ask([...round.values()].flat());
        for (const [request, { length }] of round) {
          if (findings.length > 0) this.advance(request, findings.splice(0, length));
        }
      } catch (error) {
        // The thread has died. The next round starts another.
        this.thread = undefined;
        for (const request of round.keys()) this.endTurn(request, true).reject(error);
      }
    }
    this.running = false;
  }

  private nextRound(): Map<Request, Case[]> {
    const round = new Map<Request, Case[]>();
    let [count, characters] = [0, 0];
    for (const requests of this.waiting.values()) {
      for (const request of requests) {
        const cases: Case[] = [];
        round.set(request, cases);
        for (const one of request.cases.slice(request.findings.length)) {
          cases.push(one);
          characters += one.data?.length ?? 0;
          if (++count >= ROUND.cases || characters >= ROUND.characters) return round;
        }
      }
    }
    return round;
  }

  private advance(request: Request, findings: Finding[]): void {
    const isDone = request.findings.push(...findings) === request.cases.length;
    const isOver = isDone || (request.stopAtFault && findings.some(Boolean));
    this.endTurn(request, isOver);
    if (isOver) request.resolve(request.findings);
  }

  /** Sends the request's owner to the back of the line. A request that is over is always its owner's first. */
  private endTurn(request: Request, isOver: boolean): Request {
    const requests = this.waiting.get(request.owner)!;
    if (isOver) requests.shift();
    this.waiting.delete(request.owner);
    if (requests.length > 0) this.waiting.set(request.owner, requests);
    return request;
  }

  private async ask(cases: Case[]): Promise<Finding[]> {
    const { worker, schemas } = (this.thread ??= startThread());
    const round: Round = { schemas: [], payloads: [] };
    const used = new Set<string>();
    for (const { schema, ...payload } of cases) {
      if (schemas.get(payload.type) !== schema) {
        // The thread knows one schema of a type at a time, so a change of the catalog starts the next round.
        if (used.has(payload.type)) break;
        schemas.set(payload.type, schema);
        round.schemas.push([payload.type, schema]);
      }
      used.add(payload.type);
      round.payloads.push(payload);
    }
    worker.postMessage(round);
    return (await once(worker, 'message'))[0];
  }
}

function startThread(): { worker: Worker; schemas: Map<string, string> } {
  const worker = new Worker(join(__dirname, 'check-thread.js'));
  worker.unref();
  return { worker, schemas: new Map() };
}
