import { Module } from '@nestjs/common';
import { Failures, FailuresConsumer } from './failures.consumer';
import { RetryRouter } from './retry-router';
import { Tiers, TiersConsumer } from './tiers.consumer';

@Module({ controllers: [FailuresConsumer, TiersConsumer], providers: [RetryRouter, Failures, Tiers] })
export class SchedulerModule {}
