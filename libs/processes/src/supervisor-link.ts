import { log } from '#surehook/runtime';
import cluster from 'node:cluster';
import { Channel } from './channel';
import {
  type Faults,
  type Orders,
  ORDERS_VARIABLE,
  PROCESS_TIMEOUT_MS,
  type ProcessCalls,
  type SupervisorCalls,
} from './protocol';

/** The supervisor asks every process before it answers. */
const TIMEOUT_MS = 2 * PROCESS_TIMEOUT_MS;

/** A supervised process's side of things. Node ends the process when the link breaks, so none outlives its supervisor. */
export class SupervisorLink {
  private readonly own = {} as ProcessCalls;
  private readonly channel = new Channel<SupervisorCalls>(process, this.own);

  private constructor(readonly orders: Orders) {}

  /** Undefined in a process that no supervisor started. */
  static open(): SupervisorLink | undefined {
    const text = cluster.isWorker && process.env[ORDERS_VARIABLE];
    if (!text) return undefined;
    const orders: Orders = JSON.parse(text);
    log.setBindings({ process: orders.number });
    return new SupervisorLink(orders);
  }

  /** Lets the other processes start. */
  migrated(): Promise<void> {
    return this.tell('migrated');
  }

  /** From now on the supervisor asks `own` how this process does. */
  serving(own: ProcessCalls): Promise<void> {
    Object.assign(this.own, own);
    return this.tell('serving');
  }

  /** Has the supervisor stop everything, and print `message`. */
  failed(message: string): Promise<void> {
    return this.channel.call(TIMEOUT_MS, 'failed', message);
  }

  /** Of all the processes. */
  faults(): Promise<Faults> {
    return this.channel.call(TIMEOUT_MS, 'faults').catch((error: Error) => ({ supervisor: error.message }));
  }

  /** Of all the processes. */
  metrics(): Promise<string> {
    return this.channel.call(TIMEOUT_MS, 'metrics');
  }

  /** A supervisor that is slow to answer still gets the message. */
  private tell(news: 'migrated' | 'serving'): Promise<void> {
    return this.channel.call(TIMEOUT_MS, news).catch(() => undefined);
  }
}
