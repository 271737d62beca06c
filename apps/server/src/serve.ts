import 'reflect-metadata';
import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { SERVICES, type ServiceName } from '#surehook/domain';
import { createHttpAdapter, HttpModule, StatusModule } from '#surehook/http';
import { connectConsumers, Kafka, KafkaModule } from '#surehook/topics';
import { PostgresModule } from '#surehook/postgres';
import type { SupervisorLink } from '#surehook/processes';
import { exportTraces, Health, Lifecycle, log, probe, RuntimeModule, Settings, usesSecret } from '#surehook/runtime';
import { loadOutboxes, loadSources } from '#surehook/sources';
import { collectDefaultMetrics, register } from 'prom-client';
import { storedRequests } from './idempotency/stored-requests';
import { reportProcessMetrics } from './process-metrics';
import { ReferenceController } from './reference/reference.controller';
import { loadModule } from './service-modules';
import { cannotListen } from './stand-in';
import { StopSignals } from './stop-signals';
import { StoreWait } from './store-wait';
import { StoredCredentials } from './stored-credentials';
import { serveSvixApi } from './svix-api';
import { tuneHeap } from './tune-heap';

/** Their APIs work through an outage of Kafka, so they stay ready. */
const OUTLAST_KAFKA: ServiceName[] = ['control', 'ingest'];

@Module({ controllers: [ReferenceController] })
class ServeModule {}

/** Runs `services` in this process, which is either alone or one of several under a `supervisor`. */
export async function serve(
  services: ServiceName[],
  options: { migrate: boolean },
  supervisor?: SupervisorLink,
): Promise<void> {
  const { listens = true, ownsUpkeep = true, allServices = services } = supervisor?.orders ?? {};
  tuneHeap();
  const settings = new Settings(process.env, services);
  const { SUREHOOK_HOST: host, SUREHOOK_PORT: port, SUREHOOK_LOG_LEVEL } = settings.env;
  log.level = SUREHOOK_LOG_LEVEL;
  // A wrong file ends the process now, and not after a wait.
  if (services.includes('ingest')) loadSources(settings);
  else if (services.includes('relay')) loadOutboxes(settings);
  const stopSignals = new StopSignals(settings.shutdownDeadlineMs);

  const modules = await Promise.all(services.map((service) => loadModule[service]()));
  const storeWait = new StoreWait(settings, listens);
  if (options.migrate) {
    await storeWait.migrate();
    await supervisor?.migrated();
  }
  const database = await storeWait.open();
  const imports = [
    RuntimeModule.with(settings, ownsUpkeep),
    PostgresModule.with(database),
    KafkaModule,
    StatusModule.with(supervisor),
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
  await exportTraces(
    allServices.length === SERVICES.length ? 'surehook' : `surehook-${allServices.join('-')}`,
    lifecycle,
  );
  // By default the event loop is sampled every 10 ms, which keeps an idle process awake.
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 500 });
  lifecycle.on('drain', () => app.getHttpAdapter().close());
  stopSignals.lifecycle = lifecycle;
  if (!services.every((service) => OUTLAST_KAFKA.includes(service))) watchKafka(app.get(Health), app.get(Kafka));

  reportProcessMetrics(app, services);
  await serveSvixApi(app, services);
  await app.init();
  await connectConsumers(app);
  await storeWait.end();
  if (listens) await app.listen(port, host).catch((error) => cannotListen(settings, error));
  await supervisor?.serving({ faults: () => app.get(Health).faults(), metrics: () => register.getMetricsAsJSON() });
  log.info({ services, ...(listens && { host, port }) }, 'serving');
}

/** A consumer notices a broker that hangs only when its session runs out, and an idle producer never does. */
function watchKafka(health: Health, kafka: Kafka): void {
  const ask = (): Promise<unknown> => kafka.partitionCount(kafka.topics.deliveries);
  health.watch('kafka', probe('Kafka', ask));
}
