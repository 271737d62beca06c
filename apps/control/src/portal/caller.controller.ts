import { Controller, Delete, Get } from '@nestjs/common';
import { ACCESS, Caller, Operation } from '#surehook/http';
import { Database } from '#surehook/postgres';
import { z } from 'zod';
import { endOwnLink } from './end-link';

const Identity = z
  .object({
    role: z.enum([...ACCESS.read, 'notice']),
    actor: z.string(),
    tenant_id: z.string().nullable().describe('Null for an operator'),
    endpoint_id: z.string().nullable().describe('The only endpoint that it may see, if it is confined to one'),
  })
  .meta({ id: 'Caller' });

@Controller('v1/caller')
export class CallerController {
  constructor(private readonly database: Database) {}

  @Delete()
  @Operation({
    id: 'endOwnLink',
    summary: 'End the portal link that makes this request',
    description: "The tenant's other links go on. For a key, the answer is 400.",
    access: 'read',
    status: 204,
  })
  end(@Caller() caller: Caller): Promise<void> {
    return endOwnLink(this.database, caller);
  }

  @Get()
  @Operation({
    id: 'getCaller',
    summary: 'Say whose key or portal token this is',
    access: 'read',
    forNotices: true,
    answer: Identity,
  })
  get(@Caller() caller: Caller): Record<keyof typeof Identity.shape, string | null> {
    return {
      role: caller.role,
      actor: caller.actor,
      tenant_id: caller.tenantId ?? null,
      endpoint_id: caller.endpointId ?? null,
    };
  }
}
