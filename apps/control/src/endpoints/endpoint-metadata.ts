import { Invalid, jsonMembers, readJson } from '#surehook/domain';
import { z } from 'zod';

const MAX = { length: 8192, depth: 32 };

export const MetadataField = z
  .record(z.string(), z.unknown(), 'must be a JSON object')
  .nullish()
  .describe(`A JSON object of your own, of up to ${MAX.length} characters, which Surehook only keeps`);

/** The text of a request's `metadata`, in which its numbers have every digit. */
export function metadataIn(bytes: Buffer): string {
  const { text, depth } = jsonMembers(readJson(bytes).text).get('metadata')!;
  if (text.length > MAX.length || depth > MAX.depth) {
    throw Invalid.field('metadata', `must have at most ${MAX.length} characters and ${MAX.depth} levels`);
  }
  return text;
}
