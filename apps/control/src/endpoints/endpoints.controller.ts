import {
  Body,
  Controller,
  Delete,
  Get,
  Header,
  Headers,
  Param,
  Patch,
  Post,
  Res,
  UseInterceptors,
} from '@nestjs/common';
import { filterIn, validate } from '#surehook/domain';
import { Caller, ExactAnswers, Filters, IdempotencyHeader, Operation, type Page, pageOf, Parsed } from '#surehook/http';
import type { FastifyReply } from 'fastify';
import { metadataIn } from './endpoint-metadata';
import { CreatedEndpoint, Endpoint, EndpointHeaders } from './endpoint.answers';
import { EndpointChange, EndpointFilters, HeaderChanges, NewEndpoint, type WithText } from './endpoint.requests';
import { Endpoints } from './endpoints';

/** An endpoint keeps its filter and its metadata as the text that was sent. */
function withText<Request extends EndpointChange>(request: Request, bytes: Buffer): WithText<Request> {
  const filter = filterIn(request, bytes);
  const metadata = request.metadata && metadataIn(bytes);
  return { ...request, ...(filter !== undefined && { filter }), ...(metadata && { metadata }) } as WithText<Request>;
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
    const { endpoint, isNew } = await this.endpoints.create(caller, withText(request, bytes), key);
    if (!isNew) reply.status(200);
    return endpoint;
  }

  @Post('check')
  @Operation({
    id: 'checkEndpoint',
    summary: 'See whether an endpoint could be created',
    description: "It refuses what creating would, but for a taken id or uid and the tenant's limit. Nothing is stored.",
    access: 'write',
    headers: { 'Idempotency-Key': 'Ignored, since a check changes nothing' },
    body: NewEndpoint,
    status: 204,
  })
  async check(@Caller() caller: Caller, @Parsed() request: NewEndpoint, @Body() bytes: Buffer): Promise<void> {
    await this.endpoints.draft(caller, withText(request, bytes));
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
    return this.endpoints.update(caller, id, withText(change, bytes));
  }

  @Get(':id/headers')
  @Header('cache-control', 'no-store')
  @Operation({
    id: 'getEndpointHeaders',
    summary: "Reveal an endpoint's readable headers",
    description: 'If it shows a value, the activity log records it as `secret.viewed`.',
    access: 'write',
    answer: EndpointHeaders,
  })
  headers(@Caller() caller: Caller, @Param('id') id: string): Promise<EndpointHeaders> {
    return this.endpoints.headers(caller, id);
  }

  @Patch(':id/headers')
  @Operation({
    id: 'updateEndpointHeaders',
    summary: 'Set or remove single headers',
    description: 'The headers that are not named stay. Names match in any case.',
    access: 'write',
    body: HeaderChanges,
    answer: Endpoint,
  })
  changeHeaders(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Parsed() changes: HeaderChanges,
  ): Promise<Endpoint> {
    return this.endpoints.changeHeaders(caller, id, changes);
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
