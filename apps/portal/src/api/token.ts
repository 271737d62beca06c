import { Remembered } from '../remembered';

/** The key or portal token in use. It belongs to this tab and goes when the tab does. */
export const token = new Remembered('sessionStorage', 'surehook.token');

/** Moves a portal link's token out of the address, so that a page's URL can be shared without it. */
export function takeTokenFromLink(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!given) return;
  history.replaceState(history.state, '', location.pathname + location.search);
  token.set(given);
}
