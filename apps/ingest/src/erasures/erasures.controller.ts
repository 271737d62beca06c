import { Caller, Operation, Parsed } from '#surehook/http';
import { Controller, Get, Param, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Erasure, NewErasure } from './erasure.schemas';
import { Erasures } from './erasures';

@Controller('v1/erasures')
export class ErasuresController {
  constructor(private readonly erasures: Erasures) {}

  @Post()
  @Operation({
    id: 'createErasure',
    summary: "Erase one person's events, by subject, tag or ids",
    description:
      'It removes the data, subjects and tags of the events accepted so far, the answers to them and the rejected ' +
      'inputs that name the person, and cancels what is still to be sent. It cannot be undone.',
    access: 'admin',
    body: NewErasure,
    status: 202,
    otherStatuses: { 200: 'A dry run' },
    answer: Erasure,
  })
  create(
    @Caller() caller: Caller,
    @Parsed() wanted: NewErasure,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Erasure> {
    if (!wanted.dry_run) return this.erasures.start(caller, wanted);
    void reply.status(200);
    return this.erasures.count(wanted);
  }

  @Get(':id')
  @Operation({ id: 'getErasure', summary: "Get an erasure's receipt", access: 'admin', answer: Erasure })
  get(@Param('id') id: string): Promise<Erasure> {
    return this.erasures.get(id);
  }
}
