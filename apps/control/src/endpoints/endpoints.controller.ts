import { Body, Controller, Delete, Get, Headers, Param, Patch, Post, Res, UseInterceptors } from '@nestjs/common';
import { filterIn, validate } from '#surehook/domain';
import { Caller, ExactAnswers, Filters, IdempotencyHeader, Operation, type Page, pageOf, Parsed } from '#surehook/http';
import type { FastifyReply } from 'fastify';
import { CreatedEndpoint, Endpoint } from './endpoint.answers';
import { EndpointChange, EndpointFilters, NewEndpoint } from './endpoint.requests';
import { Endpoints } from './endpoints';

/** An endpoint keeps its filter as the text that was sent. */
function withFilterText<Request extends EndpointChange>(request: Request, bytes: Buffer): Request {
  const filter = filterIn(request, bytes);
  return filter === undefined ? request : { ...request, filter };
}

@Controller('v1/endpoints')
@UseInterceptors(ExactAnswers)
export class EndpointsController {
  constructor(private readonly endpoints: Endpoints) {}

  @Post()
  @Operation({
    id: 'createEndpoint',
    summary: 'Create an endpoint',
    description: 'It is owed every matching event that is accepted from now on. The tenant is created if it is new.',
    access: 'write',
    headers: { 'Idempotency-Key': 'The same key and body again give 200 and the same endpoint; another body, 409' },
    body: NewEndpoint,
    status: 201,
    otherStatuses: { 200: 'The endpoint that the same Idempotency-Key made before' },
    answer: CreatedEndpoint,
  })
  async create(
    @Caller() caller: Caller,
    @Parsed() request: NewEndpoint,
    @Body() bytes: Buffer,
    @Headers() headers: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<CreatedEndpoint> {
    const key = validate(IdempotencyHeader, headers)['idempotency-key'];
    const { endpoint, isNew } = await this.endpoints.create(caller, withFilterText(request, bytes), key);
    if (!isNew) reply.status(200);
    return endpoint;
  }

  @Get()
  @Operation({
    id: 'listEndpoints',
    summary: 'List endpoints, oldest first',
    access: 'read',
    forNotices: true,
    query: EndpointFilters,
    answer: pageOf(Endpoint),
  })
  list(@Caller() caller: Caller, @Filters() filters: EndpointFilters): Promise<Page<Endpoint>> {
    return this.endpoints.list(caller, filters);
  }

  @Get(':id')
  @Operation({ id: 'getEndpoint', summary: 'Get an endpoint', access: 'read', forNotices: true, answer: Endpoint })
  get(@Caller() caller: Caller, @Param('id') id: string): Promise<Endpoint> {
    return this.endpoints.get(caller, id);
  }

  @Patch(':id')
  @Operation({
    id: 'updateEndpoint',
    summary: 'Change an endpoint',
    description: 'Each field given is replaced whole, and null clears it. Pending deliveries follow the change.',
    access: 'write',
    body: EndpointChange,
    answer: Endpoint,
  })
  update(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Parsed() change: EndpointChange,
    @Body() bytes: Buffer,
  ): Promise<Endpoint> {
    return this.endpoints.update(caller, id, withFilterText(change, bytes));
  }

  @Delete(':id')
  @Operation({
    id: 'deleteEndpoint',
    summary: 'Delete an endpoint',
    description: 'Its pending deliveries are cancelled and its secrets wiped. The delivery log keeps its history.',
    access: 'write',
    status: 204,
  })
  delete(@Caller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.endpoints.delete(caller, id);
  }
}
