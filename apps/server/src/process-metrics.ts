import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import type { ServiceName } from '#surehook/domain';
import { Health } from '#surehook/runtime';
import { Counter, Gauge, Histogram } from 'prom-client';

/** What every process reports, whichever services it runs. To be called before the app is initialised. */
export function reportProcessMetrics(app: NestFastifyApplication, services: ServiceName[]): void {
  reportReadiness(app.get(Health), services);
  countRequests(app);
}

function reportReadiness(health: Health, services: ServiceName[]): void {
  new Gauge({
    name: 'surehook_service_ready',
    help: '1 while /readyz passes, for each service that this process runs',
    labelNames: ['service'],
    async collect() {
      const faults = await health.faults();
      for (const service of services) this.set({ service }, Object.keys(faults).length === 0 ? 1 : 0);
    },
  });
}

function countRequests(app: NestFastifyApplication): void {
  const requests = new Counter({
    name: 'surehook_http_requests_total',
    help: 'Requests to the API, by route and status',
    labelNames: ['route', 'status'],
  });
  const duration = new Histogram({
    name: 'surehook_http_request_duration_seconds',
    help: 'From the head of a request to the end of its answer',
    labelNames: ['route'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
  });
  const fastify = app.getHttpAdapter().getInstance();
  // Only the API's own patterns become labels, so that no caller can add series.
  fastify.addHook('onResponse', ({ method, query, routeOptions: { url } }, reply, done) => {
    if (url?.startsWith('/v1/') || url?.startsWith('/api/v1/')) {
      const route = `${method} ${url}`;
      requests.inc({ route, status: reply.statusCode });
      // A long poll takes as long as its caller asks, which would pass for slowness.
      if (!(query as { wait?: string }).wait) duration.observe({ route }, reply.elapsedTime / 1000);
    }
    done();
  });
}
