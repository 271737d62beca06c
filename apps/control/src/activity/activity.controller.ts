import { Controller, Get, StreamableFile } from '@nestjs/common';
import { Caller, Filters, Operation, type Page, pageOf } from '#surehook/http';
import { activityCsv } from './activity-csv';
import { ActivityLog } from './activity-log';
import { ActivityEntry, ActivityFilters, ActivityQuery } from './activity.schemas';

const EXPORT_PAGE = 1000;

@Controller('v1/activity')
export class ActivityController {
  constructor(private readonly log: ActivityLog) {}

  @Get()
  @Operation({
    id: 'listActivity',
    summary: 'List who changed what and who saw a secret, newest first',
    description: "A tenant sees its own entries, without operators' names and addresses.",
    access: 'read',
    query: ActivityQuery,
    answer: pageOf(ActivityEntry),
  })
  list(@Caller() caller: Caller, @Filters() query: ActivityQuery): Promise<Page<ActivityEntry>> {
    return this.log.list(caller, query);
  }

  @Get('export')
  @Operation({
    id: 'exportActivity',
    summary: 'Export every matching entry of the activity log as CSV',
    description: "A cell that a spreadsheet would run as a formula has a `'` before it.",
    access: 'read',
    query: ActivityFilters,
    textAnswer: 'text/csv',
  })
  async export(@Caller() caller: Caller, @Filters() filters: ActivityFilters): Promise<StreamableFile> {
    const csv = await activityCsv((cursor) => this.log.list(caller, { ...filters, cursor, limit: EXPORT_PAGE }));
    return new StreamableFile(csv, {
      type: 'text/csv; charset=utf-8',
      disposition: 'attachment; filename="activity.csv"',
    });
  }
}
