import type { Route } from '../route';
import { APPLICATIONS } from './applications';
import { ATTEMPTS } from './attempts';
import { ENDPOINT_PARTS } from './endpoint-parts';
import { ENDPOINTS } from './endpoints';
import { EVENT_TYPES } from './event-types';
import { MESSAGES } from './messages';
import { PORTAL_ACCESS } from './portal-access';
import { REPLAYS } from './replays';
import { SENDING } from './sending';

export const ROUTES: Route[] = [
  ...APPLICATIONS,
  ...PORTAL_ACCESS,
  ...ENDPOINTS,
  ...ENDPOINT_PARTS,
  ...SENDING,
  ...MESSAGES,
  ...ATTEMPTS,
  ...REPLAYS,
  ...EVENT_TYPES,
];
