import type { ServiceName } from '#surehook/domain';

export interface OwnedRoute {
  method: string;
  path: string;
  service: ServiceName;
}

/** It has the portal, and answers 404 for what nobody serves. */
const DEFAULT_SERVICE: ServiceName = 'control';

/** An nginx `map` from a request to the service that owns its route. */
export function gatewayRoutes(routes: OwnedRoute[]): string {
  const rules = routes
    .filter(({ service }) => service !== DEFAULT_SERVICE)
    .map(({ method, path, service }) => {
      const methods = method === 'GET' ? '(GET|HEAD)' : method;
      return `  "~^${methods} ${path.replace(/:\w+/g, '[^/?]+')}([?]|$)" ${service};`;
    });
  return [
    '# Generated from the controllers by `npm run generate`. Do not edit.',
    '# It reads the target as it was sent, because an id may hold an encoded slash.',
    'map "$request_method $request_uri" $surehook_service {',
    `  default ${DEFAULT_SERVICE};`,
    ...rules,
    "  # Svix's API, which ingest answers with SUREHOOK_SVIX_API.",
    '  "~^[A-Z]+ /api/v1/" ingest;',
    '}',
    '',
  ].join('\n');
}
