import { Conflict } from '#surehook/domain';
import type { DatabaseError } from 'pg';
import type { QueryFailedError } from 'typeorm';

const UID_TAKEN = 'Another endpoint of this tenant has this uid';

/** Throws what a write failed with, as a refusal if the endpoint's id or uid belongs to another. */
export function refuseTakenName(error: Partial<QueryFailedError<DatabaseError>>): never {
  const constraint = error.driverError?.constraint;
  if (constraint === 'endpoints_by_uid')
    throw new Conflict('uid_taken', UID_TAKEN, { errors: [{ path: 'uid', message: UID_TAKEN }] });
  if (constraint === 'endpoints_id_key') {
    throw new Conflict('id_taken', 'Another endpoint has this id, or had it until it was deleted');
  }
  throw error;
}
