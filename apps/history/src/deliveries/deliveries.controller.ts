import { Controller, Get, Param } from '@nestjs/common';
import { Delivery, DeliveryFilters, DeliveryLog, LogPosition } from '#surehook/ledger';
import { Caller, Filters, Operation, type Page, pageOf, pageQuery, type PageQuery, readPage } from '#surehook/http';
import { Attempt, AttemptFilters, Attempts, BodyFilters, DeliveryBody } from './attempts';

@Controller('v1/deliveries')
export class DeliveriesController {
  constructor(
    private readonly log: DeliveryLog,
    private readonly attempts: Attempts,
  ) {}

  @Get()
  @Operation({
    id: 'listDeliveries',
    summary: 'List deliveries, newest first',
    description: 'For the admin, across tenants unless one is named.',
    access: 'read',
    forNotices: true,
    query: DeliveryFilters.extend(pageQuery),
    answer: pageOf(Delivery),
  })
  list(@Caller() caller: Caller, @Filters() filters: DeliveryFilters & PageQuery): Promise<Page<Delivery>> {
    return readPage(LogPosition, filters.cursor, (after) => this.log.list(caller, filters, after));
  }

  @Get(':id')
  @Operation({ id: 'getDelivery', summary: 'Get a delivery', access: 'read', forNotices: true, answer: Delivery })
  get(@Caller() caller: Caller, @Param('id') id: string): Promise<Delivery> {
    return this.log.get(caller, id);
  }

  @Get(':id/attempts')
  @Operation({
    id: 'listAttempts',
    summary: "List a delivery's attempts, oldest first",
    access: 'read',
    forNotices: true,
    query: AttemptFilters,
    answer: pageOf(Attempt),
  })
  listAttempts(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Filters() filters: AttemptFilters,
  ): Promise<Page<Attempt>> {
    return this.attempts.list(caller, id, filters);
  }

  @Get(':id/body')
  @Operation({
    id: 'getDeliveryBody',
    summary: 'Get the body that an attempt sent',
    description: 'It is the same after the endpoint has been changed or deleted.',
    access: 'read',
    forNotices: true,
    query: BodyFilters,
    answer: DeliveryBody,
  })
  getBody(@Caller() caller: Caller, @Param('id') id: string, @Filters() filters: BodyFilters): Promise<DeliveryBody> {
    return this.attempts.body(caller, id, filters);
  }
}
