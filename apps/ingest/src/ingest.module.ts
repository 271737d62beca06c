import { Module } from '@nestjs/common';
import { Acceptor } from './accept/acceptor';
import { CatalogCache } from './catalog/catalog-cache';
import { Eraser } from './erasures/eraser';
import { Erasures } from './erasures/erasures';
import { ErasuresController } from './erasures/erasures.controller';
import { LocalPublisher } from './publish/local-publisher';
import { PublishController } from './publish/publish.controller';
import { Publisher } from './publish/publisher';
import { TestEventController } from './publish/test-event.controller';
import { TestEvents } from './publish/test-events';
import { OutboxRows } from './rejected/outbox-rows';
import { RejectedPruner } from './rejected/prune-rejected';
import { RejectedInputs } from './rejected/rejected-inputs';
import { RejectedInputsController } from './rejected/rejected-inputs.controller';
import { PeriodKeeper } from './retention/keep-periods';
import { EventPruner } from './retention/prune-events';
import { SourceList } from './sources/source-list';
import { SourcesController } from './sources/sources.controller';
import { UnmatchedEvents } from './sources/unmatched-events';
import { InputSubscriptions, InputTopics } from './topics/input-topics';
import { RecordIntake } from './topics/record-intake';
import { TopicsController } from './topics/topics.controller';

@Module({
  controllers: [
    PublishController,
    TestEventController,
    TopicsController,
    RejectedInputsController,
    SourcesController,
    ErasuresController,
  ],
  providers: [
    Acceptor,
    Publisher,
    LocalPublisher,
    TestEvents,
    EventPruner,
    PeriodKeeper,
    Erasures,
    Eraser,
    CatalogCache,
    InputTopics,
    InputSubscriptions,
    RecordIntake,
    OutboxRows,
    RejectedInputs,
    RejectedPruner,
    SourceList,
    UnmatchedEvents,
  ],
})
export class IngestModule {}
