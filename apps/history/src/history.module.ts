import { Module } from '@nestjs/common';
import { DeliveryLog } from '#surehook/ledger';
import { TransformModule } from '#surehook/transform';
import { AttemptLog } from './attempts/attempt-log';
import { AttemptsController } from './attempts/attempts.controller';
import { AuditController } from './audit/audit.controller';
import { Attempts } from './deliveries/attempts';
import { DeliveriesController } from './deliveries/deliveries.controller';
import { EventFeed } from './events/event-feed';
import { EventsController } from './events/events.controller';
import { FeedReader } from './events/feed-reader';
import { PreviewController } from './preview/preview.controller';
import { Previews } from './preview/previews';
import { FactsController, FACTS } from './projection/facts.controller';
import { EndpointStats } from './stats/endpoint-stats';
import { StatsController } from './stats/stats.controller';
import { Upkeep } from './upkeep';

@Module({
  imports: [TransformModule],
  controllers: [
    FactsController,
    EventsController,
    DeliveriesController,
    AttemptsController,
    StatsController,
    PreviewController,
    AuditController,
  ],
  providers: [FACTS, DeliveryLog, EventFeed, FeedReader, Attempts, AttemptLog, EndpointStats, Previews, Upkeep],
})
export class HistoryModule {}
