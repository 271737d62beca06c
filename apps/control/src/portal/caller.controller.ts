import { Controller, Get } from '@nestjs/common';
import { ACCESS, Caller, Operation } from '#surehook/http';
import { z } from 'zod';

const Identity = z
  .object({ role: z.enum(ACCESS.read), tenant_id: z.string().nullable().describe('Null for the admin') })
  .meta({ id: 'Caller' });

@Controller('v1/caller')
export class CallerController {
  @Get()
  @Operation({ id: 'getCaller', summary: 'Say whose key or portal token this is', access: 'read', answer: Identity })
  get(@Caller() caller: Caller): { role: string; tenant_id: string | null } {
    return { role: caller.role, tenant_id: caller.tenantId ?? null };
  }
}
