import type { Type } from '@nestjs/common';
import { SERVICES, type ServiceName } from '#surehook/domain';
import { type Route, routesOf } from '#surehook/http';

/** Loaded on demand, so that a process holds the code and the metrics of its own services alone. */
export const loadModule: Record<ServiceName, () => Promise<Type>> = {
  control: async () => (await import('#apps/control')).ControlModule,
  ingest: async () => (await import('#apps/ingest')).IngestModule,
  relay: async () => (await import('#apps/relay')).RelayModule,
  delivery: async () => (await import('#apps/delivery')).DeliveryModule,
  scheduler: async () => (await import('#apps/scheduler')).SchedulerModule,
  history: async () => (await import('#apps/history')).HistoryModule,
  recovery: async () => (await import('#apps/recovery')).RecoveryModule,
};

/** The services' routes, each with its owner. */
export async function allRoutes(
  services: readonly ServiceName[] = SERVICES,
): Promise<(Route & { service: ServiceName })[]> {
  const routes = services.map(async (service) =>
    routesOf(await loadModule[service]()).map((route) => ({ ...route, service })),
  );
  return (await Promise.all(routes)).flat();
}
