import { Module } from '@nestjs/common';
import { FACTS, FailuresConsumer } from './failures.consumer';
import { RetryRouter } from './retry-router';
import { Tiers, TiersConsumer } from './tiers.consumer';

@Module({ controllers: [FailuresConsumer, TiersConsumer], providers: [RetryRouter, FACTS, Tiers] })
export class SchedulerModule {}
