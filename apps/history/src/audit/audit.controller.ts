import { Controller, Get } from '@nestjs/common';
import { Operation } from '#surehook/http';
import { Kafka } from '#surehook/topics';
import { Database } from '#surehook/postgres';
import { Audit, audit } from './audit';

@Controller('v1/audit')
export class AuditController {
  constructor(
    private readonly database: Database,
    private readonly kafka: Kafka,
  ) {}

  @Get()
  @Operation({
    id: 'getAudit',
    summary: 'Account for every owed delivery',
    description: 'It reads every stored event and changes nothing. For millions of events, prefer `surehook audit`.',
    access: 'operator',
    answer: Audit,
  })
  read(): Promise<Audit> {
    return audit(this.database, this.kafka);
  }
}
