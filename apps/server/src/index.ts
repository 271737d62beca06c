export { serve } from './serve';
export { migrate } from './migrate';
export { SCHEMA } from './schema';
export { allRoutes } from './service-modules';
