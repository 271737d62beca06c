import { Module } from '@nestjs/common';
import { Shaper } from './shaper';

/** The services of one process share its threads. */
@Module({ providers: [Shaper], exports: [Shaper] })
export class TransformModule {}
