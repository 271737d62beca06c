import { type DynamicModule, Module } from '@nestjs/common';
import { Health, Lifecycle, probe } from '#surehook/runtime';
import { Database } from './database';
import { requireWritable } from './writable';

@Module({})
export class PostgresModule {
  /** Watches an open database, and closes it at the end. */
  static with(database: Database): DynamicModule {
    const useFactory = (lifecycle: Lifecycle, health: Health): Database => {
      lifecycle.on('close', () => database.close());
      // A session stays read-only after its database has stopped being so, and `session` throws away one that fails.
      health.watch(
        'postgres',
        probe('Postgres', () => database.session(requireWritable)),
      );
      return database;
    };
    const providers = [{ provide: Database, useFactory, inject: [Lifecycle, Health] }];
    return { module: PostgresModule, global: true, providers, exports: [Database] };
  }
}
