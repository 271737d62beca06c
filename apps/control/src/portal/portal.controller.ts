import send from '@fastify/send';
import { Controller, Get, Param, Req, Res } from '@nestjs/common';
import { NotFound } from '#surehook/domain';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { join } from 'node:path';
import { PORTAL_ROOT, PortalPage } from './portal-page';

// Each file's name holds a hash of its content.
const ASSETS = { root: join(PORTAL_ROOT, 'assets'), index: false, immutable: true, maxAge: '1y' };

@Controller()
export class PortalController {
  constructor(private readonly page: PortalPage) {}

  @Get(['', 'portal'])
  enter(@Res() reply: FastifyReply): void {
    // Without a status of its own, the redirect would keep the 200 that Nest has already set.
    void reply.redirect('portal/', 302);
  }

  @Get('portal/assets/:file')
  async asset(@Param('file') file: string, @Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { type, statusCode, headers, stream } = await send(request.raw, encodeURIComponent(file), ASSETS);
    if (type !== 'file') throw new NotFound('file');
    await reply.status(statusCode).headers(headers).header('x-content-type-options', 'nosniff').send(stream);
  }

  @Get('portal/*')
  async anyPage(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const depth = request.url.split('?')[0]!.split('/').length - '/portal/'.split('/').length;
    const html = await this.page.render(depth);
    await reply.headers(this.page.headers).send(html);
  }
}
