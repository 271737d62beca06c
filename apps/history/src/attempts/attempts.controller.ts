import { Controller, Delete, Get, Param } from '@nestjs/common';
import { Caller, Filters, Operation, type Page, pageOf } from '#surehook/http';
import { EventFeed } from '../events/event-feed';
import { AttemptLog } from './attempt-log';
import { EndpointAttemptFilters, EventAttemptFilters, LoggedAttempt } from './attempt-log.schemas';

@Controller('v1')
export class AttemptsController {
  constructor(
    private readonly log: AttemptLog,
    private readonly feed: EventFeed,
  ) {}

  @Get('endpoints/:id/attempts')
  @Operation({
    id: 'listEndpointAttempts',
    summary: "List an endpoint's attempts, newest event first",
    description: 'The attempts of one event are together, so a late retry is listed with its event.',
    access: 'read',
    forNotices: true,
    query: EndpointAttemptFilters,
    answer: pageOf(LoggedAttempt),
  })
  ofEndpoint(
    @Caller() caller: Caller,
    @Param('id') endpoint_id: string,
    @Filters() filters: EndpointAttemptFilters,
  ): Promise<Page<LoggedAttempt>> {
    return this.log.list(caller, { ...filters, endpoint_id });
  }

  @Get('events/:id/attempts')
  @Operation({
    id: 'listEventAttempts',
    summary: "List an event's attempts to all its endpoints, newest first",
    access: 'read',
    query: EventAttemptFilters,
    answer: pageOf(LoggedAttempt),
  })
  async ofEvent(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Filters() filters: EventAttemptFilters,
  ): Promise<Page<LoggedAttempt>> {
    const { tenant_id, sequence } = await this.feed.find(caller, id, filters.tenant_id);
    return this.log.list(caller, { ...filters, tenant_id }, sequence);
  }

  @Delete('attempts/:id/answer')
  @Operation({
    id: 'eraseAnswer',
    summary: 'Erase what the receiver answered to an attempt',
    description: "As after an erasure of its event, the attempt keeps its status code, its times and its URL's origin.",
    access: 'admin',
    status: 204,
  })
  eraseAnswer(@Caller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.log.eraseAnswer(caller, id);
  }

  @Get('attempts/:id')
  @Operation({ id: 'getAttempt', summary: 'Get an attempt', access: 'read', forNotices: true, answer: LoggedAttempt })
  get(@Caller() caller: Caller, @Param('id') id: string): Promise<LoggedAttempt> {
    return this.log.get(caller, id);
  }
}
