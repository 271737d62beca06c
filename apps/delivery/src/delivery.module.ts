import { Module } from '@nestjs/common';
import { Keyring } from '#surehook/runtime';
import { TransformModule } from '#surehook/transform';
import { Sender } from './attempt/sender';
import { FactLog } from './attempt/fact-log';
import { JobLoader } from './attempt/job-loader';
import { Targets } from './attempt/targets';
import { Backlog } from './backlog/backlog';
import { Sweeper } from './backlog/sweeper';
import { DeliveriesConsumer } from './deliveries.consumer';
import { Lanes } from './lanes/lanes';
import { Turns } from './order/turns';
import { Upkeep } from './order/upkeep';

@Module({
  imports: [TransformModule],
  controllers: [DeliveriesConsumer],
  providers: [Keyring, Lanes, JobLoader, Targets, Sender, FactLog, Backlog, Sweeper, Turns, Upkeep],
})
export class DeliveryModule {}
