import { isLinkToken } from '../api/link-token';
import { randomId } from '../api/random-id';
import { token } from '../api/token';
import { isFramed } from '../settings';

// A tab that is opened from a link starts with an empty session storage. Each link therefore names the page that it
// stands on, and the new tab asks that page for its token. The name is of no use in another browser.

const thisPage = randomId();
const channel = new BroadcastChannel('surehook.session');

export const SESSION_FRAGMENT = `#session=${thisPage}`;

export function askForSession(page: string): void {
  channel.addEventListener('message', ({ data }) => data.from === page && token.set(data.token));
  channel.postMessage({ to: page });
}

/** A browser keeps a frame on another site from talking to a tab, so its token goes along with the click itself. */
function lendToken(click: MouseEvent): void {
  const link = (click.target as Element).closest('a');
  const opensTab = click.button === 1 || click.ctrlKey || click.metaKey || click.shiftKey;
  if (!opensTab || link?.hash !== SESSION_FRAGMENT || !isLinkToken(token.get()!)) return;
  link.hash = `token=${token.get()}`;
  setTimeout(() => (link.hash = SESSION_FRAGMENT));
}

export function shareSessionWithNewTabs(): void {
  channel.addEventListener('message', ({ data }) => {
    if (data.to === thisPage && token.get()) channel.postMessage({ from: thisPage, token: token.get() });
  });
  if (!isFramed) return;
  addEventListener('click', lendToken, true);
  addEventListener('auxclick', lendToken, true);
}
