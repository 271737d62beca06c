import { Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { printable } from '#surehook/domain';
import { Delivery, deliveryFilters, DeliveryLog, LogPosition } from '#surehook/ledger';
import { Caller, Filters, Operation, type Page, pageOf, pageQuery, readPage } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { z } from 'zod';
import { DeliveryRuns } from './delivery-runs';
import { dismissDeadLetters } from './dismiss-dead-letters';

const DeadLetterFilters = z.object({ ...deliveryFilters, ...pageQuery });
const Dismissal = z.object({ endpoint_id: printable(255) });

@Controller('v1')
export class DeliveriesController {
  constructor(
    private readonly log: DeliveryLog,
    private readonly runs: DeliveryRuns,
    private readonly database: Database,
  ) {}

  @Get('dead-letters')
  @Operation({
    id: 'listDeadLetters',
    summary: 'List the deliveries that were given up, newest first',
    description: 'A replay takes a delivery off the list. Test events are never on it.',
    access: 'read',
    forNotices: true,
    query: DeadLetterFilters,
    answer: pageOf(Delivery),
  })
  deadLetters(
    @Caller() caller: Caller,
    @Filters() filters: z.output<typeof DeadLetterFilters>,
  ): Promise<Page<Delivery>> {
    const dead = { ...filters, status: 'dead', test: false, dismissed: false } as const;
    return readPage(LogPosition, filters.cursor, (after) => this.log.list(caller, dead, after));
  }

  @Delete('dead-letters')
  @Operation({
    id: 'dismissDeadLetters',
    summary: "Take a deleted endpoint's dead letters off the list",
    description: 'They stay in the delivery log, as dead.',
    access: 'write',
    query: Dismissal,
    status: 204,
  })
  dismiss(@Caller() caller: Caller, @Filters() { endpoint_id }: z.output<typeof Dismissal>): Promise<void> {
    return dismissDeadLetters(this.database, caller, endpoint_id);
  }

  @Post('deliveries/:id/replay')
  @Operation({
    id: 'replayDelivery',
    summary: 'Send a delivery again',
    description: "From any status, to the endpoint's current URL, with a fresh retry schedule.",
    access: 'recover',
    forNotices: true,
    status: 202,
    answer: Delivery,
  })
  replay(@Caller() caller: Caller, @Param('id') id: string): Promise<Delivery> {
    return this.runs.replay(caller, id);
  }

  @Post('deliveries/:id/cancel')
  @Operation({
    id: 'cancelDelivery',
    summary: 'Cancel a pending delivery',
    description: 'An attempt that is in flight is not called back.',
    access: 'write',
    status: 202,
    answer: Delivery,
  })
  cancel(@Caller() caller: Caller, @Param('id') id: string): Promise<Delivery> {
    return this.runs.cancel(caller, id);
  }
}
