import { Controller, Param, Post } from '@nestjs/common';
import { Caller, Operation, Parsed } from '#surehook/http';
import { Enabling, EndpointStatuses, StatusChange } from './endpoint-statuses';

@Controller('v1/endpoints/:id')
export class EndpointStatusController {
  constructor(private readonly statuses: EndpointStatuses) {}

  @Post('pause')
  @Operation({
    id: 'pauseEndpoint',
    summary: 'Pause an endpoint',
    description: 'Its deliveries wait, and spend no attempts, until it is enabled or they expire.',
    access: 'write',
    answer: StatusChange,
  })
  pause(@Caller() caller: Caller, @Param('id') id: string): Promise<StatusChange> {
    return this.statuses.set(caller, id, 'paused');
  }

  @Post('disable')
  @Operation({
    id: 'disableEndpoint',
    summary: 'Disable an endpoint',
    description: 'It is still owed its events: they become dead letters, as does each retry when it is due.',
    access: 'write',
    answer: StatusChange,
  })
  disable(@Caller() caller: Caller, @Param('id') id: string): Promise<StatusChange> {
    return this.statuses.set(caller, id, 'disabled');
  }

  @Post('enable')
  @Operation({
    id: 'enableEndpoint',
    summary: 'Enable a paused or disabled endpoint',
    description: 'It also lifts the wait that a `Retry-After` asked for, even if the endpoint is enabled already.',
    access: 'recover',
    forNotices: true,
    body: Enabling,
    answer: StatusChange,
  })
  enable(@Caller() caller: Caller, @Param('id') id: string, @Parsed() enabling: Enabling): Promise<StatusChange> {
    return this.statuses.set(caller, id, 'enabled', enabling);
  }
}
