import { OperatorError } from '#surehook/runtime';
import { VerificationError, verifySignature, type WebhookHeaders } from '#surehook/sdk';
import ms from 'ms';
import { explainMismatch } from './explain-mismatch';
import { report } from './output';
import { inputName, parseJson, readBytes, readText } from './read-input';

export interface VerifyOptions {
  secret: string;
  header?: Record<string, string>;
  headers?: string;
  signatureHeader?: string;
  tolerance?: number;
  json?: boolean;
}

const USUAL_TOLERANCE_MS = 300_000;
const NO_KNOWN_CAUSE =
  "None of the usual accidents explains it. Either the secret is not this endpoint's (or was rotated), " +
  'the headers are from another attempt, or the body is not the bytes that arrived.';

/** Takes `name: value` lines, among others such as a request line, or the JSON object that a server logs. */
async function readHeaders(path: string): Promise<WebhookHeaders> {
  const text = (await readText(path)).trim();
  if (text.startsWith('{')) return parseJson(text, path) as WebhookHeaders;
  const lines = text.matchAll(/^[<> \t]*([\w-]+):(.*)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name!.toLowerCase(), value]));
}

export async function verify(path: string, options: VerifyOptions): Promise<void> {
  const { secret, signatureHeader, tolerance = Infinity } = options;
  if (!options.header && !options.headers) throw new OperatorError('Give the headers, with -H or --headers FILE');
  const headers = { ...options.header, ...(options.headers && (await readHeaders(options.headers))) };
  const body = await readBytes(path);
  if (body.length === 0) throw new OperatorError(`The body is empty, in ${inputName(path)}`);
  try {
    const toleranceSeconds = tolerance / 1000;
    const { scheme, timestamp } = verifySignature(body, headers, secret, { signatureHeader, toleranceSeconds });
    const signedAt = new Date(timestamp * 1000);
    const message = `Valid: signed at ${signedAt.toISOString()}, in the ${scheme} scheme.${ageNote(signedAt)}`;
    report(options, { valid: true, scheme, signed_at: signedAt, message }, message);
  } catch (error) {
    if (!(error instanceof VerificationError)) throw new OperatorError((error as Error).message);
    let message = `Not valid. ${error.message}.`;
    // A key that is taken for a secret finds no signature of its kind.
    if (error.code === 'mismatch' || error.code === 'malformed_header') {
      const cause = explainMismatch({ body, secret }, (repaired) =>
        verifySignature(repaired.body, headers, repaired.secret, { signatureHeader, toleranceSeconds: Infinity }),
      );
      if (cause) message += `\nIt would match, but ${cause}.`;
      else if (error.code === 'mismatch') message += `\n${NO_KNOWN_CAUSE}`;
    }
    report(options, { valid: false, code: error.code, message }, message);
    process.exitCode = 1;
  }
}

function ageNote(signedAt: Date): string {
  const age = Date.now() - signedAt.getTime();
  if (Math.abs(age) <= USUAL_TOLERANCE_MS) return '';
  const when = `${ms(Math.abs(age), { long: true })} ${age > 0 ? 'ago' : 'ahead of this clock'}`;
  return `\nThat is ${when}, so a receiver with the usual five minutes' tolerance would refuse it now.`;
}
