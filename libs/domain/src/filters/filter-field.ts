import { z } from 'zod';
import { jsonMembers } from '../json-text';
import { readJson } from '../validate';
import { Filter } from './filter';

/** In a request. It is checked by `filterIn`, since parsing it has rounded its numbers. */
export const FilterField = z
  .unknown()
  .optional()
  .describe('A JSON pattern over the event, such as `{"data":{"amount":{"$gt":10000}}}`. `{}` or null is no filter');

/** The checked text of a request's `filter`: null if it asks for none, and nothing if it has no such field. */
export function filterIn(request: { filter?: unknown }, bytes: Buffer): string | null | undefined {
  if (request.filter === undefined) return undefined;
  const { text } = jsonMembers(readJson(bytes).text).get('filter')!;
  return /^(null|\{\s*\})$/.test(text) ? null : new Filter(text).text;
}
