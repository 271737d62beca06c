import { Body, Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { Filters, Operation, type Page, pageOf, Parsed, validate } from '#surehook/http';
import { Catalog } from './catalog';
import { EventType, EventTypeDefinition, EventTypeFilters, EventTypePath } from './event-type.schemas';

@Controller('v1/event-types')
export class EventTypesController {
  constructor(private readonly catalog: Catalog) {}

  @Get()
  @Operation({
    id: 'listEventTypes',
    summary: 'List the catalog of event types',
    access: 'read',
    query: EventTypeFilters,
    answer: pageOf(EventType),
  })
  list(@Filters() filters: EventTypeFilters): Promise<Page<EventType>> {
    return this.catalog.list(filters);
  }

  @Put(':type')
  @Operation({
    id: 'putEventType',
    summary: 'Describe an event type',
    description: 'The catalog is optional, and shared by all tenants. An example must fit the schema.',
    access: 'admin',
    body: EventTypeDefinition,
    answer: EventType,
  })
  put(@Param() path: unknown, @Parsed() definition: EventTypeDefinition, @Body() bytes?: Buffer): Promise<EventType> {
    return this.catalog.put(validate(EventTypePath, path).type, definition, new TextDecoder().decode(bytes));
  }

  @Get(':type')
  @Operation({ id: 'getEventType', summary: 'Get an event type', access: 'read', answer: EventType })
  get(@Param('type') type: string): Promise<EventType> {
    return this.catalog.get(type);
  }

  @Delete(':type')
  @Operation({ id: 'deleteEventType', summary: 'Take an event type out of the catalog', access: 'admin', status: 204 })
  delete(@Param('type') type: string): Promise<void> {
    return this.catalog.delete(type);
  }
}
