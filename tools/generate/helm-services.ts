import { SERVICES } from '#surehook/domain';
import { SECRET_USERS } from '#surehook/runtime';
import type { OwnedRoute } from './gateway-routes';

/** Every process serves these, so no service owns them. */
const REFERENCE_PATHS = ['/docs', '/openapi.json'];

/** What the chart's templates need to know of the services. */
export function helmServices(routes: OwnedRoute[]): object {
  return {
    services: SERVICES,
    secretUsers: SECRET_USERS,
    routeOwners: [...new Set(routes.map(({ service }) => service))],
    publicPaths: [...new Set(routes.map(({ path }) => `/${path.split('/')[1]}`)), ...REFERENCE_PATHS],
  };
}
