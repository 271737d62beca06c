import type { DestinationName } from '../endpoint';
import type { DestinationDescription } from './description';
import { http } from './http';

export * from './auth';
export * from './description';

export const DESCRIPTIONS: Partial<Record<DestinationName, DestinationDescription>> = {
  http,
};
