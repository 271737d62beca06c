import type { Outcome } from '../../destination';

export const MAX_ANSWER_BYTES = 64 * 1024;
/** More than servers take in a header. */
const TOKEN = /^[\x20-\x7e]{1,16384}$/;
/** For a token whose issuer does not say. It is short, since some receivers answer an old token with 403, not 401. */
const USUAL_LIFETIME_MS = 5 * 60_000;
const LONGEST_LIFETIME_MS = 24 * 3600_000;
/** Those of RFC 6749 and RFC 8707, and two that are common. Other text is not repeated, as it may quote the secret. */
const ERROR_CODES = new Set([
  ...['invalid_request', 'invalid_client', 'invalid_grant', 'unauthorized_client', 'unsupported_grant_type'],
  ...['invalid_scope', 'invalid_target', 'access_denied', 'server_error', 'temporarily_unavailable'],
  ...['invalid_resource', 'unauthorized'],
]);

export interface Issued {
  value: string;
  lifetimeMs: number;
}

export interface NotIssued {
  /** In plain words, for the delivery log. */
  reason: string;
  /** Whether the server may take the same credentials in another form. */
  isRefusal?: boolean;
}

export function readTokenAnswer({ status, error, excerpt = '', truncated }: Outcome): Issued | NotIssued {
  if (status === undefined) return { reason: error! };
  const { access_token: value, token_type: type, expires_in: seconds, error: code } = fieldsOf(excerpt);
  const named = ERROR_CODES.has(code as string) ? ` (${code})` : '';
  if (status >= 400) return { reason: `${error}${named}`, isRefusal: [400, 401, 403].includes(status) };
  if (status >= 300) return { reason: `Answered ${status}, and redirects are not followed` };
  if (truncated) return { reason: `The answer has more than ${MAX_ANSWER_BYTES / 1024} KiB` };
  if (typeof value !== 'string' || value.trim() === '') {
    return { reason: `The answer is not JSON with an access_token${named}`, isRefusal: code !== undefined };
  }
  if (!TOKEN.test(value.trim())) return { reason: 'The access_token cannot be sent in a header' };
  // Apigee calls it "BearerToken".
  if (type && !(typeof type === 'string' && /^bearer/i.test(type))) return { reason: 'The token_type is not Bearer' };
  return { value: value.trim(), lifetimeMs: lifetimeOf(seconds) };
}

function fieldsOf(text: string): Record<string, unknown> {
  try {
    // `trim` also removes a byte order mark.
    return Object(JSON.parse(text.trim()));
  } catch {
    return {};
  }
}

/** Some servers write the number as a string, and some write 0 or -1 for a token that never expires. */
function lifetimeOf(seconds: unknown): number {
  const ms = typeof seconds === 'number' || typeof seconds === 'string' ? Number(seconds) * 1000 : NaN;
  return ms > 0 ? Math.min(ms, LONGEST_LIFETIME_MS) : USUAL_LIFETIME_MS;
}
