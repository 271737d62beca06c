import { Controller, Get, Param } from '@nestjs/common';
import { Caller, Filters, Operation } from '#surehook/http';
import { EndpointStats, Stats, StatsFilters } from './endpoint-stats';

@Controller('v1/endpoints/:id/stats')
export class StatsController {
  constructor(private readonly stats: EndpointStats) {}

  @Get()
  @Operation({
    id: 'getEndpointStats',
    summary: "Get an endpoint's success rate and latency over time",
    description: 'It counts attempts by when they started, and leaves out those of test events.',
    access: 'read',
    forNotices: true,
    query: StatsFilters,
    answer: Stats,
  })
  read(@Caller() caller: Caller, @Param('id') id: string, @Filters() filters: StatsFilters): Promise<Stats> {
    return this.stats.read(caller, id, filters);
  }
}
