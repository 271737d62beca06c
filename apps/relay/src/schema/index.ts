import { Relay1798150000030 } from './1798150000030-relay';

export const migrations = [Relay1798150000030];

export { ensureEventSlot } from './ensure-slot';
