import { Controller, Post, Req, Res } from '@nestjs/common';
import { EventId, Invalid, readJson, validate } from '#surehook/domain';
import { type AuthenticatedRequest, Flag, IdempotencyHeader, Operation } from '#surehook/http';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import type { EventInput } from '../accept/event-input';
import { readCloudEvents } from '../cloudevents/http-binding';
import { hashOf } from '../usable-id';
import { NewBatch, NewEvent, readBatch, readEvent, Receipt } from './event-schema';
import { Publisher } from './publisher';

const PublishOptions = z.object({
  find_tenant: Flag.describe(
    '`tenant_id` is a name that `GET /v1/tenant-lookup/{id}` would find, or else the answer is 404',
  ),
});

type PublishRequest = AuthenticatedRequest & {
  body: Buffer;
  headers: { traceparent?: string };
  filters: z.output<typeof PublishOptions>;
};

const MAX_BODY_MIB = 16;
const KeyHeader = z.object({ 'idempotency-key': EventId });

const listOf = (read: EventInput | EventInput[]): EventInput[] => (Array.isArray(read) ? read : [read]);

function withIdempotencyKey(input: EventInput, headers: PublishRequest['headers']): EventInput {
  if (headers['idempotency-key'] === undefined) return input;
  const key = validate(KeyHeader, headers)['idempotency-key'];
  if ((input.id ??= key) !== key)
    throw Invalid.field('id', 'differs from the Idempotency-Key header: give one of them');
  return input;
}

/** The events then have the same ids in each try, and so are stored once, with nothing else to keep. */
function withIdsFromKey(inputs: EventInput[], headers: PublishRequest['headers']): EventInput[] {
  if (headers['idempotency-key'] === undefined) return inputs;
  const key = validate(IdempotencyHeader, headers)['idempotency-key'];
  for (const [index, input] of inputs.entries()) input.id ??= `evt_${hashOf([key, index])}`;
  return inputs;
}

@Controller('v1/events')
export class PublishController {
  constructor(private readonly publisher: Publisher) {}

  @Post()
  @Operation({
    id: 'publishEvent',
    summary: 'Publish an event',
    description:
      'Answers 202 after the commit, 200 for a repeat, 409 for a known id with another type or data, ' +
      "and 429 past the tenant's rate. " +
      'Also takes CloudEvents in binary, structured and batch mode, with a `tenantid` extension. ' +
      'A CloudEvents batch is answered as by `POST /v1/events/batch`.',
    access: 'publish',
    query: PublishOptions,
    headers: { 'Idempotency-Key': "The event's id, if the body has none", traceparent: 'The trace to continue' },
    body: NewEvent,
    maxBodyMib: MAX_BODY_MIB,
    status: 202,
    otherStatuses: { 200: 'The event was accepted before' },
    answer: Receipt,
  })
  async publish(@Req() { caller, body, headers, filters }: PublishRequest, @Res() reply: FastifyReply): Promise<void> {
    const read = readCloudEvents(headers, body, caller) ?? withIdempotencyKey(readEvent(readJson(body)), headers);
    if (filters.find_tenant) await this.publisher.findTenants(caller, listOf(read));
    const receipts = await this.publisher.publish(caller, listOf(read), headers.traceparent);
    if (Array.isArray(read)) void reply.status(202).send({ data: receipts });
    else void reply.status(receipts[0]!.duplicate ? 200 : 202).send(receipts[0]);
  }

  @Post('batch')
  @Operation({
    id: 'publishBatch',
    summary: 'Publish up to 1,000 events, all or none',
    access: 'publish',
    query: PublishOptions,
    headers: {
      'Idempotency-Key': 'Each event that has no id gets one from this key and its place in the batch',
      traceparent: 'The trace to continue',
    },
    body: NewBatch,
    maxBodyMib: MAX_BODY_MIB,
    status: 202,
    answer: z.object({ data: z.array(Receipt) }),
  })
  async publishBatch(
    @Req() { caller, body, headers, filters }: PublishRequest,
  ): Promise<{ data: z.output<typeof Receipt>[] }> {
    const read = readCloudEvents(headers, body, caller) ?? withIdsFromKey(readBatch(readJson(body)), headers);
    if (filters.find_tenant) await this.publisher.findTenants(caller, listOf(read));
    return { data: await this.publisher.publish(caller, listOf(read), headers.traceparent) };
  }
}
