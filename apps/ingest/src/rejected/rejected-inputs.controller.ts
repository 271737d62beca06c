import { Caller, Filters, Operation, type Page, pageOf } from '#surehook/http';
import { Controller, Delete, Get, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';
import { Receipt } from '../publish/event-schema';
import { RejectedFilters, RejectedInput } from './rejected-input';
import { RejectedInputs } from './rejected-inputs';

@Controller('v1/rejected-inputs')
export class RejectedInputsController {
  constructor(private readonly rejected: RejectedInputs) {}

  @Get()
  @Operation({
    id: 'listRejectedInputs',
    summary: 'List the Kafka records and outbox rows that were no valid event, newest first',
    access: 'operator',
    query: RejectedFilters,
    answer: pageOf(RejectedInput),
  })
  list(@Filters() filters: RejectedFilters): Promise<Page<RejectedInput>> {
    return this.rejected.list(filters);
  }

  @Get(':id')
  @Operation({
    id: 'getRejectedInput',
    summary: 'Get a rejected input, with all its bytes',
    access: 'operator',
    answer: RejectedInput,
  })
  get(@Param('id') id: string): Promise<RejectedInput> {
    return this.rejected.get(id);
  }

  @Post(':id/retry')
  @Operation({
    id: 'retryRejectedInput',
    summary: "Read a rejected input again, by today's sources file and catalog",
    description:
      'An outbox row is read from its table, if it is still there. ' +
      'Once accepted it leaves the list. Otherwise it stays, and the answer is that of a failed publish.',
    access: 'admin',
    status: 202,
    otherStatuses: { 204: "Its source's `where` leaves it out: it leaves the list, and makes no event" },
    answer: Receipt,
  })
  async retry(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<z.output<typeof Receipt> | undefined> {
    const receipt = await this.rejected.retry(caller, id);
    if (!receipt) reply.status(204);
    return receipt;
  }

  @Delete(':id')
  @Operation({
    id: 'deleteRejectedInput',
    summary: 'Discard a rejected input',
    description: 'It is not listed again when it is read again.',
    access: 'admin',
    status: 204,
  })
  discard(@Caller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.rejected.discard(caller, id);
  }
}
