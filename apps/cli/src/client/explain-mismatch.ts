import { readPrivateKey } from '#surehook/domain';

export interface Attempted {
  body: Buffer;
  secret: string;
}

/** Each undoes one common accident, and says what it was. */
const BODY_REPAIRS: [string, (text: string) => string][] = [
  [
    'white space, such as a final line break, was added around the body',
    (text) => text.replace(/^[ \t\r\n]+/, '').trimEnd(),
  ],
  ['a byte order mark was put before the body', (text) => text.trim()],
  ["the body's line ends were changed to CRLF", (text) => text.trim().replaceAll('\r\n', '\n')],
  ["the body's line ends were changed to LF", (text) => text.trim().replaceAll('\n', '\r\n')],
  ['the body was parsed and written out again with other spacing', withoutSpacing],
  ['the body was parsed and written out again with other escapes', (text) => JSON.stringify(JSON.parse(text))],
  ['the body was quoted as a JSON string', (text) => String(JSON.parse(text))],
  ["the body's UTF-8 was read as Latin-1", (text) => Buffer.from(text.trim(), 'latin1').toString()],
];

const SECRET_REPAIRS: [string, (secret: string) => string][] = [
  ['the secret has white space or quotes around it', (secret) => secret.trim().replace(/^["']|["']$/g, '')],
  ['the secret lacks its whsec_ prefix', (secret) => `whsec_${secret}`],
  ['the secret is an imported one, which has no whsec_ prefix', (secret) => secret.replace(/^whsec_/, '')],
  ['the public key lacks its whpk_ prefix', (secret) => `whpk_${secret}`],
  ['that is the private key, and a receiver needs the public one', (secret) => readPrivateKey(secret)!.secret],
];

function withoutSpacing(text: string): string {
  let inString = false;
  return text.replace(/\\.|"|\s+/g, (token) => {
    if (token === '"') inString = !inString;
    return inString ? token : token.trim();
  });
}

/** Finds the accident by undoing each in turn until `check` no longer throws. */
export function explainMismatch({ body, secret }: Attempted, check: (repaired: Attempted) => void): string | undefined {
  const text = body.toString();
  const candidates = [
    ...BODY_REPAIRS.map(([cause, undo]) => ({ cause, repair: () => ({ body: Buffer.from(undo(text)), secret }) })),
    ...SECRET_REPAIRS.map(([cause, undo]) => ({ cause, repair: () => ({ body, secret: undo(secret) }) })),
  ];
  return candidates.find(({ repair }) => {
    try {
      check(repair());
      return true;
    } catch {
      return false;
    }
  })?.cause;
}
