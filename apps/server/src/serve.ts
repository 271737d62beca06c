import 'reflect-metadata';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { SERVICES, type ServiceName } from '#surehook/domain';
import { createHttpAdapter, HttpModule, StatusModule } from '#surehook/http';
import { connectConsumers, KafkaModule } from '#surehook/topics';
import { PostgresModule } from '#surehook/postgres';
import { exportTraces, Lifecycle, log, OperatorError, RuntimeModule, Settings, usesSecret } from '#surehook/runtime';
import { collectDefaultMetrics } from 'prom-client';
import { storedRequests } from './idempotency/stored-requests';
import { migrate } from './migrate';
import { reportProcessMetrics } from './process-metrics';
import { ReferenceController } from './reference/reference.controller';
import { loadModule } from './service-modules';
import { StoredCredentials } from './stored-credentials';
import { tuneHeap } from './tune-heap';

/** After the attempts' grace, how long the last commits may take before the process leaves without them. */
const FLUSH_TIME_MS = 4000;

@Module({ controllers: [ReferenceController] })
class ServeModule {}

export async function serve(services: ServiceName[], options: { migrate: boolean }): Promise<void> {
  tuneHeap();
  const settings = new Settings(process.env, services);
  const { SUREHOOK_HOST: host, SUREHOOK_PORT: port, SUREHOOK_LOG_LEVEL, SUREHOOK_SHUTDOWN_GRACE } = settings.env;
  log.level = SUREHOOK_LOG_LEVEL;
  if (options.migrate) await migrate(settings);

  const modules = await Promise.all(services.map((service) => loadModule[service]()));
  const imports = [
    RuntimeModule.with(settings),
    PostgresModule,
    KafkaModule,
    StatusModule,
    ...(usesSecret(services, 'SUREHOOK_ADMIN_KEY')
      ? [HttpModule.with(StoredCredentials, storedRequests(services))]
      : []),
    ...modules,
  ];
  const app = await NestFactory.create<NestFastifyApplication>({ module: ServeModule, imports }, createHttpAdapter(), {
    logger: false,
    abortOnError: false,
    bodyParser: false,
  });
  const lifecycle = app.get(Lifecycle);
  await exportTraces(services.length === SERVICES.length ? 'surehook' : `surehook-${services.join('-')}`, lifecycle);
  // By default the event loop is sampled every 10 ms, which keeps an idle process awake.
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 500 });
  lifecycle.on('drain', () => app.getHttpAdapter().close());
  stopOnSignal(lifecycle, SUREHOOK_SHUTDOWN_GRACE + FLUSH_TIME_MS);

  reportProcessMetrics(app, services);
  await app.init();
  await connectConsumers(app);
  await app.listen(port, host).catch((error: NodeJS.ErrnoException) => {
    if (!error.syscall) throw error;
    throw new OperatorError(`Cannot listen on SUREHOOK_HOST ${host}, SUREHOOK_PORT ${port}: ${error.code}`);
  });
  log.info({ services, host, port }, 'serving');
}

function stopOnSignal(lifecycle: Lifecycle, deadlineMs: number): void {
  const stop = async (signal: string): Promise<void> => {
    if (lifecycle.stopping.aborted) return;
    log.info({ signal }, 'draining');
    setTimeout(() => {
      log.warn('stopping before all was committed; what was not will be repeated');
      process.exit(0);
    }, deadlineMs);
    await lifecycle.stop();
    process.exit(0);
  };
  process.on('SIGTERM', stop).on('SIGINT', stop);
}
