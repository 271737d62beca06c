import type { DynamicModule } from '@nestjs/common';
import { Clock } from './clock';
import { Health } from './health';
import { Lifecycle } from './lifecycle';
import { Module } from './nest-decorators';
import { Settings } from './settings';

@Module({})
export class RuntimeModule {
  static with(settings: Settings, ownsUpkeep?: boolean): DynamicModule {
    const useFactory = (health: Health): Lifecycle => new Lifecycle(health, ownsUpkeep);
    const lifecycle = { provide: Lifecycle, inject: [Health], useFactory };
    const providers = [{ provide: Settings, useValue: settings }, Clock, Health, lifecycle];
    return { module: RuntimeModule, global: true, providers, exports: providers };
  }
}
