import { Controller, Delete, Header, Headers, HttpCode, Post, Req } from '@nestjs/common';
import { Caller, Operation, whereFrom } from '#surehook/http';
import type { FastifyRequest } from 'fastify';
import { Sessions } from './sessions';
import { SignOn } from './sign-on';

/** The two steps of a sign-in need no key. They belong to the portal, and are no part of the API. */
@Controller()
export class SignOnController {
  constructor(
    private readonly signOn: SignOn,
    private readonly sessions: Sessions,
  ) {}

  @Post('portal/sign-on/start')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  start(): Promise<{ url: string; ticket: string }> {
    return this.signOn.start();
  }

  @Post('portal/sign-on/finish')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  finish(@Req() request: FastifyRequest, @Headers('surehook-ticket') ticket?: string): Promise<{ key: string }> {
    return this.signOn.finish(request.url.replace(/^[^?]*/, ''), ticket ?? '', whereFrom(request));
  }

  @Delete('v1/session')
  @Operation({
    id: 'signOut',
    summary: "End the caller's single sign-on session",
    description: 'Any other key is left as it is.',
    access: 'operator',
    status: 204,
  })
  signOut(@Caller() caller: Caller): Promise<void> {
    return this.sessions.end(caller);
  }
}
