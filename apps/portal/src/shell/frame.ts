import { holderOf, isLinkToken } from '../api/link-token';

const MARK = 'surehook:';

/**
 * Whose link the host gave this frame last. It is kept as the frame's name too, which lasts from one of the frame's
 * pages to the next, and is gone once the host's own page has been loaded anew.
 */
let holder = window.name.startsWith(MARK) ? window.name.slice(MARK.length) : undefined;

export function claimFrame(token: string): void {
  holder = holderOf(token);
  // A name that the host gave is the host's to use, and a key must not be left where another page could read it.
  if (isLinkToken(token) && (!window.name || window.name.startsWith(MARK))) window.name = MARK + holder;
}

/**
 * The token for an entry of the frame's history that has been returned to. There is none if the host has given the
 * frame another tenant or other rights since: the host would then name one tenant, and the frame show another.
 */
export function tokenForFrame(ofEntry: string | null | undefined, inUse: string | null): string | null {
  if (!ofEntry || (holder ??= holderOf(ofEntry)) !== holderOf(ofEntry)) return null;
  // The one in use may have been renewed since.
  return inUse ?? ofEntry;
}
