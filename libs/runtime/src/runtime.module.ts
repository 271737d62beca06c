import { type DynamicModule, Module } from '@nestjs/common';
import { Clock } from './clock';
import { Health } from './health';
import { Lifecycle } from './lifecycle';
import { Settings } from './settings';

@Module({})
export class RuntimeModule {
  static with(settings: Settings): DynamicModule {
    const providers = [{ provide: Settings, useValue: settings }, Clock, Health, Lifecycle];
    return { module: RuntimeModule, global: true, providers, exports: providers };
  }
}
