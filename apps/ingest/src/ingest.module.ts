import { Module } from '@nestjs/common';
import { Acceptor } from './accept/acceptor';
import { PublishController } from './publish/publish.controller';
import { Publisher } from './publish/publisher';
import { TestEventController } from './publish/test-event.controller';
import { TestEvents } from './publish/test-events';
import { EventPruner } from './retention/prune-events';

@Module({
  controllers: [PublishController, TestEventController],
  providers: [Acceptor, Publisher, TestEvents, EventPruner],
})
export class IngestModule {}
