import { Controller, Delete, Get, Param, Post, Res } from '@nestjs/common';
import { Caller, Filters, Operation, type Page, pageOf, Parsed } from '#surehook/http';
import type { FastifyReply } from 'fastify';
import { NewReplay, Replay, ReplayFilters } from './replay-schemas';
import { Replays } from './replays';

@Controller('v1/replays')
export class ReplaysController {
  constructor(private readonly replays: Replays) {}

  @Post()
  @Operation({
    id: 'createReplay',
    summary: "Replay many of an endpoint's deliveries",
    description: "They are sent oldest first, at the endpoint's pace. A dry run answers 200 with the count alone.",
    access: 'recover',
    forNotices: true,
    body: NewReplay,
    status: 202,
    otherStatuses: { 200: 'A dry run' },
    answer: Replay,
  })
  create(
    @Caller() caller: Caller,
    @Parsed() wanted: NewReplay,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Replay> {
    if (wanted.dry_run) reply.status(200);
    return this.replays.create(caller, wanted);
  }

  @Get()
  @Operation({
    id: 'listReplays',
    summary: 'List bulk replays, newest first',
    access: 'read',
    forNotices: true,
    query: ReplayFilters,
    answer: pageOf(Replay),
  })
  list(@Caller() caller: Caller, @Filters() filters: ReplayFilters): Promise<Page<Replay>> {
    return this.replays.list(caller, filters);
  }

  @Get(':id')
  @Operation({
    id: 'getReplay',
    summary: "Get a bulk replay's progress",
    access: 'read',
    forNotices: true,
    answer: Replay,
  })
  get(@Caller() caller: Caller, @Param('id') id: string): Promise<Replay> {
    return this.replays.get(caller, id);
  }

  @Delete(':id')
  @Operation({
    id: 'cancelReplay',
    summary: 'Stop a bulk replay',
    description: 'The deliveries that it has already started go on.',
    access: 'recover',
    forNotices: true,
    answer: Replay,
  })
  cancel(@Caller() caller: Caller, @Param('id') id: string): Promise<Replay> {
    return this.replays.cancel(caller, id);
  }
}
