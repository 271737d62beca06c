import { Controller, Get, Header } from '@nestjs/common';
import { register } from 'prom-client';
import { Unavailable } from '#surehook/domain';

/** How the services behind this port do, whether they run in one process or in several. */
export abstract class Status {
  abstract faults(): Promise<Record<string, string>>;
  abstract metrics(): Promise<string>;
}

/** What every process serves, whichever services it runs. */
@Controller()
export class StatusController {
  constructor(private readonly status: Status) {}

  @Get('healthz')
  alive(): { status: string } {
    return { status: 'ok' };
  }

  @Get('readyz')
  async ready(): Promise<{ status: string }> {
    const faults = await this.status.faults();
    const detail = Object.entries(faults).map(([part, fault]) => `${part}: ${fault}`);
    if (detail.length > 0) throw new Unavailable('not_ready', detail.join('; '), { faults });
    return { status: 'ready' };
  }

  @Get('metrics')
  @Header('content-type', register.contentType)
  metrics(): Promise<string> {
    return this.status.metrics();
  }
}
