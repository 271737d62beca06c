/** Three parts, of which the last is an HMAC-SHA256. */
const LINK_TOKEN = /^[\w-]+\.[\w-]+\.[\w-]{43}/;

/** Mail and chat programs add the sentence's next character to a link, and a header takes only ASCII. */
export function cleanToken(given: string): string {
  return LINK_TOKEN.exec(given)?.[0] ?? given.replace(/[^ -~]/g, '').trim();
}

/** By its start, so that a link that was cut short counts too. */
export function isLinkToken(token: string): boolean {
  return token.startsWith('eyJ');
}

/** Equal for two tokens of one tenant with the same rights. The API, not this, judges whether they are true. */
export function holderOf(token: string): string {
  try {
    const { sub, role, generation, endpointId } = JSON.parse(
      atob(token.split('.')[1]!.replaceAll('-', '+').replaceAll('_', '/')),
    );
    return JSON.stringify([sub, role, generation, endpointId]);
  } catch {
    return token;
  }
}
