import { type Surehook, SurehookError } from '#surehook/sdk';
import { isDeepStrictEqual } from 'node:util';
import type { SvixApi } from './svix-api';
import type { Note, Outcome, Tally } from './tally';

/** What every step of an import works with. */
export interface Import {
  svix: SvixApi;
  api: Surehook;
  tally: Tally;
  dryRun?: boolean;
  overwrite?: boolean;
  /** Set once Svix has shown that it has no such route, as its open-source server has not. */
  lacksTransformations?: boolean;
}

export interface Stored {
  created_at: string;
  updated_at: string;
}

export function orMissing<Found>(lookup: Promise<Found>): Promise<Found | undefined> {
  return lookup.catch((error: unknown) => {
    if (error instanceof SurehookError && error.code === 'not_found') return undefined;
    throw error;
  });
}

const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/** Those of the wanted fields that `present` has otherwise. An undefined one is not wanted. */
export function differing<Fields extends object>(wanted: Fields, present: object): Partial<Fields> {
  const differs = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && !isDeepStrictEqual(plain(value), plain(present[name as keyof object]));
  return Object.fromEntries(Object.entries(wanted).filter(differs)) as Partial<Fields>;
}

export function isNewerInSvix(theirs: { updatedAt?: string }, ours: Stored): boolean {
  return Date.parse(theirs.updatedAt ?? '') > Date.parse(ours.updated_at);
}

/** An import is also run after the move, and must not undo what a customer has changed in Surehook since. */
export function followsSvix({ overwrite }: Import, theirs: { updatedAt?: string }, ours: Stored): boolean {
  return overwrite || ours.updated_at === ours.created_at || isNewerInSvix(theirs, ours);
}

export function keepOurs(fields: string[], note: Note): Outcome {
  if (fields.length > 0) note(`Surehook has its own ${fields.join(', ')}. --overwrite takes Svix's`);
  return 'unchanged';
}

/** Sends `body`, and again without each of the `spare` fields that Surehook refuses. It sends no empty body. */
export async function sendWhatFits<Body extends object, Answer>(
  body: Body,
  spare: string[],
  note: Note,
  send: (body: Body) => Promise<Answer>,
): Promise<Answer | undefined> {
  if (Object.keys(body).length === 0) return undefined;
  try {
    return await send(body);
  } catch (error) {
    const [fault] = (error instanceof SurehookError && error.status === 400 && error.problem.errors) || [];
    const field = fault?.path.split('.')[0] ?? '';
    if (!spare.includes(field) || !(field in body)) throw error;
    note(`Its ${field} is left out. ${fault!.path}: ${fault!.message}`);
    const rest = Object.fromEntries(Object.entries(body).filter(([name]) => name !== field));
    return sendWhatFits(rest as Body, spare, note, send);
  }
}
