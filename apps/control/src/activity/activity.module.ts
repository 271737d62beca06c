import { Module } from '@nestjs/common';
import { ActivityLog } from './activity-log';
import { ActivityRetention } from './activity-retention';
import { ActivityController } from './activity.controller';

@Module({ controllers: [ActivityController], providers: [ActivityLog, ActivityRetention] })
export class ActivityModule {}
