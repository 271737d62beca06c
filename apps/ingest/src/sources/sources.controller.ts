import { Operation, type Page, pageOf } from '#surehook/http';
import { Controller, Get } from '@nestjs/common';
import { Source } from './source';
import { SourceList } from './source-list';

@Controller('v1/sources')
export class SourcesController {
  constructor(private readonly sources: SourceList) {}

  @Get()
  @Operation({
    id: 'listSources',
    summary: 'List the event store, the outboxes and the topics, with the state and lag of each',
    description: 'They all come in one page.',
    access: 'operator',
    answer: pageOf(Source),
  })
  async list(): Promise<Page<Source>> {
    return { data: await this.sources.all(), has_more: false, next_cursor: null };
  }
}
