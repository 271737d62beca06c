import { Module } from '@nestjs/common';
import { DeliveryLog } from '#surehook/ledger';
import { DeliveriesController } from './deliveries/deliveries.controller';
import { DeliveryRuns } from './deliveries/delivery-runs';
import { EndpointStatusController } from './endpoints/endpoint-status.controller';
import { EndpointStatuses } from './endpoints/endpoint-statuses';
import { FactsController, FACTS } from './health/facts.controller';
import { HealthWatch } from './health/watch-health';
import { Loops } from './loops';
import { Mailer } from './notices/mailer';
import { Notices } from './notices/notices';
import { Replays } from './replays/replays';
import { ReplaysController } from './replays/replays.controller';

@Module({
  controllers: [DeliveriesController, EndpointStatusController, ReplaysController, FactsController],
  providers: [DeliveryLog, DeliveryRuns, EndpointStatuses, Replays, FACTS, HealthWatch, Notices, Mailer, Loops],
})
export class RecoveryModule {}
