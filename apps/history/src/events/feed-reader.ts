import { Injectable } from '@nestjs/common';
import { Invalid } from '#surehook/domain';
import { Authenticator, type Caller } from '#surehook/http';
import { feedNews, markRead, type ReadDelivery } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Batcher, Clock, Lifecycle } from '#surehook/runtime';
import type { FastifyReply } from 'fastify';
import { EventFeed, type FeedPage } from './event-feed';
import type { EventFilters } from './event.schemas';
import { FeedTails } from './feed-tails';
import { FeedWatch } from './feed-watch';

/** A page with more events is logged by itself, so that it delays no other reader. */
const SMALL_PAGE = 100;

/** Serves a page of a feed: waits for its first event if asked to, and logs what a pull endpoint's reader is given. */
@Injectable()
export class FeedReader {
  private readonly watch: FeedWatch;
  private readonly tails: FeedTails;
  private readonly smallPages = new Batcher((pages: ReadDelivery[][]) => markRead(this.database, pages.flat()), 100);

  constructor(
    private readonly feed: EventFeed,
    private readonly database: Database,
    private readonly authenticator: Authenticator,
    private readonly lifecycle: Lifecycle,
    clock: Clock,
  ) {
    this.watch = new FeedWatch((seen) => feedNews(database.hot, seen), clock);
    this.tails = new FeedTails(database.hot);
  }

  async read(caller: Caller, filters: EventFilters, reply: FastifyReply): Promise<string> {
    const { wait, order, until } = filters;
    if (wait && (order === 'desc' || until)) {
      throw Invalid.field('wait', 'cannot be given with until or order=desc, since it waits for later events');
    }
    let page = await this.page(caller, filters);
    if (wait && page.sequences.length === 0) page = await this.awaitEvents(caller, filters, page, reply);

    // Only the endpoint's own key counts, going forward. Whoever else looks at its events takes none from its reader.
    const isTaken = caller.role === 'reader' && order === 'asc' && reply.request.method === 'GET' && !reply.raw.closed;
    if (isTaken && page.sequences.length > 0) await this.logRead(page);
    return page.text;
  }

  private async page(caller: Caller, filters: EventFilters): Promise<FeedPage> {
    return (await this.tails.page(caller, filters)) ?? this.feed.page(caller, filters);
  }

  private logRead({ scope, stream, sequences }: FeedPage): Promise<void> {
    const deliveries = sequences.map((sequence) => ({ endpoint: scope.endpoint!, stream: stream!, sequence }));
    return deliveries.length > SMALL_PAGE ? markRead(this.database, deliveries) : this.smallPages.add(deliveries);
  }

  private async awaitEvents(
    caller: Caller,
    filters: EventFilters,
    page: FeedPage,
    reply: FastifyReply,
  ): Promise<FeedPage> {
    const { stopping } = this.lifecycle;
    const isCutShort = (): boolean => stopping.aborted || reply.raw.closed;
    const waiting = new AbortController();
    const end = (): void => waiting.abort();
    const timer = setTimeout(end, filters.wait);
    // Not `AbortSignal.any`, which leaves a trace of each request on a signal that lives as long as the process.
    stopping.addEventListener('abort', end);
    reply.raw.once('close', end);
    try {
      while (page.sequences.length === 0 && !waiting.signal.aborted && !isCutShort()) {
        await this.watch.next(page.scope, page.position, waiting.signal);
        if (isCutShort()) break;
        // The key may have been deleted meanwhile.
        await this.authenticator.identify(reply.request.headers.authorization);
        // Also when the time is up, so that the cursor passes the events that were for others.
        page = await this.page(caller, { ...filters, cursor: page.cursor });
      }
      return page;
    } finally {
      clearTimeout(timer);
      stopping.removeEventListener('abort', end);
      // A connection that was kept alive would hold up the shutdown.
      if (stopping.aborted) void reply.header('connection', 'close');
    }
  }
}
