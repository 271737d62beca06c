export interface PemBlock {
  /** Such as `CERTIFICATE`. */
  label: string;
  /** The block alone, in the form that OpenSSL writes. */
  pem: string;
  isWhole: boolean;
  isEncrypted: boolean;
}

const BLOCK = /-----BEGIN ([A-Z\d ]{1,40})-----(.*?)(?=-----|$)(-----END \1-----)?/gs;
/** White space, and the line breaks that a JSON string or a settings file spelled out. */
const FILLER = /\s|\\[rn]/g;

/** Finds the blocks in text as it is pasted: indented, on one line, or with notes between them. */
export function pemBlocks(text: string): PemBlock[] {
  return [...text.matchAll(BLOCK)].map(([, label = '', body = '', end]) => {
    const lines = body.replace(FILLER, '').match(/.{1,64}/g) ?? [];
    return {
      label,
      pem: [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`, ''].join('\n'),
      isWhole: end !== undefined,
      isEncrypted: label.startsWith('ENCRYPTED') || body.includes('Proc-Type:'),
    };
  });
}
