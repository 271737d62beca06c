import { Module } from '@nestjs/common';
import { Relay } from './relay';

@Module({ providers: [Relay] })
export class RelayModule {}
