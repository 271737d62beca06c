import { Global, Module } from '@nestjs/common';
import { Health, Lifecycle, pause, Settings } from '#surehook/runtime';
import { Database } from './database';

async function openDatabase(settings: Settings, lifecycle: Lifecycle, health: Health): Promise<Database> {
  const database = await Database.open(settings);
  lifecycle.on('close', () => database.close());
  health.watch('postgres', () =>
    Promise.race([
      database.query('SELECT').then(
        () => undefined,
        () => 'cannot be reached',
      ),
      pause(3000).then(() => 'does not answer'),
    ]),
  );
  return database;
}

@Global()
@Module({
  providers: [{ provide: Database, useFactory: openDatabase, inject: [Settings, Lifecycle, Health] }],
  exports: [Database],
})
export class PostgresModule {}
