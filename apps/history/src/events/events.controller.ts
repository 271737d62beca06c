import { Controller, Get, Header, Param, Res } from '@nestjs/common';
import { Delivery, DeliveryLog, LogPosition } from '#surehook/ledger';
import { Caller, Filters, Operation, type Page, pageOf, pageQuery, readPage } from '#surehook/http';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';
import { EventFeed } from './event-feed';
import { Event, EventFilters, EventOwner, EventPage } from './event.schemas';
import { FeedReader } from './feed-reader';

const DeliveriesOfEvent = EventOwner.extend(pageQuery);
type DeliveriesOfEvent = z.output<typeof DeliveriesOfEvent>;

@Controller('v1/events')
export class EventsController {
  constructor(
    private readonly feed: EventFeed,
    private readonly reader: FeedReader,
    private readonly log: DeliveryLog,
  ) {}

  @Get()
  @Header('content-type', 'application/json')
  @Operation({
    id: 'listEvents',
    summary: "Read a tenant's events, oldest first",
    description:
      'Each is the full body of its webhook, byte for byte. Give the same filters with each cursor. The answer is 410, ' +
      'with `oldest_sequence` and `oldest_cursor`, if events after the cursor were purged or the feed no longer matches it.',
    access: 'read',
    forReaders: true,
    query: EventFilters,
    answer: EventPage,
  })
  list(
    @Caller() caller: Caller,
    @Filters() filters: EventFilters,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    return this.reader.read(caller, filters, reply);
  }

  @Get(':id')
  @Header('content-type', 'application/json')
  @Operation({
    id: 'getEvent',
    summary: "Get an event's full body",
    description: "Where the producer's id had to be hashed, the original finds it too.",
    access: 'read',
    forReaders: true,
    query: EventOwner,
    answer: Event,
  })
  get(@Caller() caller: Caller, @Param('id') id: string, @Filters() owner: EventOwner): Promise<string> {
    return this.feed.body(caller, id, owner.tenant_id);
  }

  @Get(':id/deliveries')
  @Operation({
    id: 'listEventDeliveries',
    summary: "List an event's deliveries, tried or not",
    access: 'read',
    query: DeliveriesOfEvent,
    answer: pageOf(Delivery),
  })
  async deliveries(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Filters() filters: DeliveriesOfEvent,
  ): Promise<Page<Delivery>> {
    const { tenant_id } = await this.feed.find(caller, id, filters.tenant_id);
    const ofEvent = { ...filters, tenant_id, event_id: id };
    return readPage(LogPosition, filters.cursor, (after) => this.log.list(caller, ofEvent, after));
  }
}
