import { Controller, Get, Header } from '@nestjs/common';
import { Health } from '#surehook/runtime';
import { register } from 'prom-client';
import { Unavailable } from '#surehook/domain';

/** What every process serves, whichever services it runs. */
@Controller()
export class StatusController {
  constructor(private readonly health: Health) {}

  @Get('healthz')
  alive(): { status: string } {
    return { status: 'ok' };
  }

  @Get('readyz')
  async ready(): Promise<{ status: string }> {
    const faults = await this.health.faults();
    const detail = Object.entries(faults).map(([part, fault]) => `${part}: ${fault}`);
    if (detail.length > 0) throw new Unavailable('not_ready', detail.join('; '), { faults });
    return { status: 'ready' };
  }

  @Get('metrics')
  @Header('content-type', register.contentType)
  metrics(): Promise<string> {
    return register.metrics();
  }
}
