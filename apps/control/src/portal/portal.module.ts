import { Module } from '@nestjs/common';
import { CallerController } from './caller.controller';
import { PortalPage } from './portal-page';
import { PortalController } from './portal.controller';

@Module({ controllers: [PortalController, CallerController], providers: [PortalPage] })
export class PortalModule {}
