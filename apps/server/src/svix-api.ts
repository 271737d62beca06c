import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { SERVICES, type ServiceName } from '#surehook/domain';
import { Authenticator, BodyReader } from '#surehook/http';
import { Health, OperatorError, Settings, usesSecret } from '#surehook/runtime';

/** Svix's API is served beside ingest, which takes its messages. To be called before the app is initialised. */
export async function serveSvixApi(app: NestFastifyApplication, services: ServiceName[]): Promise<void> {
  const { env } = app.get(Settings);
  if (!env.SUREHOOK_SVIX_API || !services.includes('ingest')) return;
  const hasEveryRoute = SERVICES.every(
    (service) => services.includes(service) || !usesSecret([service], 'SUREHOOK_ADMIN_KEY'),
  );
  const gatewayUrl = (env.SUREHOOK_GATEWAY_URL ?? env.SUREHOOK_PUBLIC_URL)?.replace(/\/$/, '');
  if (!hasEveryRoute && !gatewayUrl) {
    throw new OperatorError(
      "With SUREHOOK_SVIX_API, an ingest that runs apart needs the gateway's address in SUREHOOK_GATEWAY_URL",
    );
  }
  const [{ mountSvixApi }, { LocalPublisher }] = await Promise.all([import('#apps/svix'), import('#apps/ingest')]);
  const publisher = app.get(LocalPublisher);
  mountSvixApi({
    fastify: app.getHttpAdapter().getInstance(),
    authenticator: app.get(Authenticator),
    bodies: app.get(BodyReader),
    health: app.get(Health),
    publish: (...event) => publisher.publish(...event),
    gatewayUrl: hasEveryRoute ? undefined : gatewayUrl,
  });
}
