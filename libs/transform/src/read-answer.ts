import { z } from 'zod';
import { MAX_OUTPUT_BYTES, type Result } from './task';

const Head = z.compile(
  z.object({
    headers: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).transform(String)),
    method: z.string(),
    url: z.string(),
    text: z.string().optional(),
  }),
);

/** Text of the code's own, made fit for the delivery log. */
export function quotable(text: string): string {
  return text.slice(0, 600).replace(/[\p{Cc}\p{Cs}]/gu, ' ');
}

/** Reads what the guest's `run` gave for a webhook with this body. */
export function readAnswer(answer: string, original: string): Result {
  if (answer === '') return {};
  const tooLarge = { error: `the result is larger than ${MAX_OUTPUT_BYTES / 2 ** 20} MiB` };
  // A text is quoted in the head, which can double it.
  if (answer.length > 2 * MAX_OUTPUT_BYTES) return tooLarge;
  const end = answer.indexOf('\n');
  const head = Head.safeParse(JSON.parse(answer.slice(0, end)));
  if (!head.success) return { error: `webhook.${quotable(head.error.issues[0]!.path.join('.'))} must be text` };

  const { text, ...request } = head.data;
  const json = answer.slice(end + 1);
  // JavaScript rounds long numbers, so a payload that came back the same is sent as the producer wrote it.
  const isSame = (): boolean => json === original || json === JSON.stringify(JSON.parse(original));
  const body = text ?? (isSame() ? original : json);
  return Buffer.byteLength(body) > MAX_OUTPUT_BYTES ? tooLarge : { webhook: { body, ...request } };
}
