import { type Job, jobKey } from '#surehook/domain';
import type { ConsumedRecord } from '#surehook/kafka';
import { SMALL_BODY_BYTES } from './capacity';

/** The states of a ticket, each with those that can follow it. */
export const NEXT_STATES = {
  /** In the line. From here it can leave memory unsettled: for the backlog, or for the partition's next owner. */
  waiting: ['loading', 'settling', 'gone'],
  /** It holds a socket, while its body and its endpoint's terms are read. Those may send it back, end it untried, or hold it. */
  loading: ['sending', 'settling', 'waiting'],
  /** Its request is in flight. Only a failure of our own sends it back. */
  sending: ['settling', 'waiting'],
  /** Its fact is written, and after that its record is released and its row removed. */
  settling: ['gone'],
  gone: [],
} as const;
export type TicketState = keyof typeof NEXT_STATES;

/** A job in memory. Until Kafka has its fact, it also stands in Kafka (`record`), in the backlog (`parked`), or in both. */
export interface Ticket {
  readonly job: Job;
  readonly key: string;
  /** Tickets are numbered in the order of their arrival. */
  readonly number: number;
  /** By the monotonic clock. */
  readonly arrivedAt: number;
  state: TicketState;
  record: Pick<ConsumedRecord, 'release'> | undefined;
  /** It has a row in the backlog, or one has been asked for. */
  parked: boolean;
  /** The size of its body, which is taken to be small until it has been loaded. */
  bytes: number;
  /** A batch has found out `bytes`. */
  measured?: boolean;
  /** It shares its request, which is counted apart. */
  inBatch?: boolean;
}

let issued = 0;

/** A job with no record comes from the backlog. */
export function newTicket(job: Job, record: Ticket['record'], arrivedAt: number): Ticket {
  const [key, bytes] = [jobKey(job), SMALL_BODY_BYTES];
  return { job, key, number: issued++, arrivedAt, state: 'waiting', record, parked: !record, bytes };
}

/** A retry or a replay. */
export const isRepeat = ({ run, attempt }: Job): boolean => run > 1 || attempt > 1;
