import { Body, Controller, Delete, Get, Header, Param, Patch, Post, Put } from '@nestjs/common';
import { validate } from '#surehook/domain';
import { Caller, Filters, Operation, pageOf, Parsed } from '#surehook/http';
import { Catalog } from './catalog';
import { EventType, EventTypeDefinition, EventTypeFilters, EventTypePath, NewEventType } from './event-type.schemas';

@Controller('v1/event-types')
export class EventTypesController {
  constructor(private readonly catalog: Catalog) {}

  @Get()
  @Header('content-type', 'application/json')
  @Operation({
    id: 'listEventTypes',
    summary: 'List the catalog of event types',
    access: 'read',
    forNotices: true,
    query: EventTypeFilters,
    answer: pageOf(EventType),
  })
  list(@Filters() filters: EventTypeFilters): Promise<string> {
    return this.catalog.list(filters);
  }

  @Post()
  @Header('content-type', 'application/json')
  @Operation({
    id: 'createEventType',
    summary: 'Add an event type to the catalog',
    description: 'The answer is 409 if the catalog has it already, unless it is archived.',
    access: 'admin',
    body: NewEventType,
    maxBodyMib: 2,
    status: 201,
    answer: EventType,
  })
  create(@Caller() caller: Caller, @Parsed() definition: NewEventType, @Body() bytes: Buffer): Promise<string> {
    return this.catalog.create(caller, definition, new TextDecoder().decode(bytes));
  }

  @Patch(':type')
  @Header('content-type', 'application/json')
  @Operation({
    id: 'updateEventType',
    summary: "Change some of an event type's fields",
    access: 'admin',
    body: EventTypeDefinition,
    maxBodyMib: 2,
    answer: EventType,
  })
  update(
    @Caller() caller: Caller,
    @Param('type') type: string,
    @Parsed() change: EventTypeDefinition,
    @Body() bytes: Buffer,
  ): Promise<string> {
    return this.catalog.update(caller, type, change, new TextDecoder().decode(bytes));
  }

  @Put(':type')
  @Header('content-type', 'application/json')
  @Operation({
    id: 'putEventType',
    summary: 'Describe an event type',
    description: 'The catalog is optional, and shared by all tenants. An example must fit the schema.',
    access: 'admin',
    body: EventTypeDefinition,
    maxBodyMib: 2,
    answer: EventType,
  })
  put(
    @Caller() caller: Caller,
    @Param() path: unknown,
    @Parsed() definition: EventTypeDefinition,
    @Body() bytes: Buffer,
  ): Promise<string> {
    return this.catalog.put(caller, validate(EventTypePath, path).type, definition, new TextDecoder().decode(bytes));
  }

  @Get(':type')
  @Header('content-type', 'application/json')
  @Operation({ id: 'getEventType', summary: 'Get an event type', access: 'read', forNotices: true, answer: EventType })
  get(@Param('type') type: string): Promise<string> {
    return this.catalog.get(type);
  }

  @Delete(':type')
  @Operation({ id: 'deleteEventType', summary: 'Take an event type out of the catalog', access: 'admin', status: 204 })
  delete(@Caller() caller: Caller, @Param('type') type: string): Promise<void> {
    return this.catalog.delete(caller, type);
  }
}
