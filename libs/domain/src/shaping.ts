import { z } from 'zod';
import { cutPayload, PAYLOAD_FORMS } from './envelope';

/**
 * All that decides an attempt's body, beside its event. Each attempt stores this in place of the bytes, so what is
 * stored must give the same bytes in every later release: a new way to make a body is a new, optional field.
 */
export const Shaping = z.object({ payload: z.enum(PAYLOAD_FORMS) }).meta({ id: 'Shaping' });
export type Shaping = z.output<typeof Shaping>;

/** How an endpoint with these settings has its bodies made. */
export function shapingOf({ payload }: Shaping): Shaping {
  return { payload };
}

export function shapeBody(envelope: string, { payload }: Shaping): string {
  return cutPayload(envelope, payload);
}
