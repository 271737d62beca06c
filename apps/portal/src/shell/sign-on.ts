import { api } from '../api/client';
import { token } from '../api/token';
import { Remembered } from '../remembered';
import { isFramed, portalUrl } from '../settings';

/** The ticket of the sign-in that this tab has started, and the page to come back to. */
const started = new Remembered('sessionStorage', 'surehook.sign-on');

export const UNDER_WAY = 'under way';
/** `UNDER_WAY`, or why the last sign-in failed. */
export const signOnState = new Remembered(undefined, 'sign-on state');

export function isSession(key: string): boolean {
  return key.startsWith('surehook_session_');
}

async function step<Answer>(path: string, headers?: HeadersInit): Promise<Answer> {
  const response = await fetch(new URL(`sign-on/${path}`, portalUrl), { method: 'POST', headers });
  // A gateway's own errors are not JSON.
  const body = await response.json().catch(() => undefined);
  if (!response.ok) throw new Error(body?.detail ?? `The server answered ${response.status}.`);
  return body;
}

const showFailure = ({ message }: Error): void => signOnState.set(message);

export function startSignOn(): void {
  step<{ url: string; ticket: string }>('start').then(({ url, ticket }) => {
    started.set(JSON.stringify({ ticket, page: location.pathname + location.search }));
    location.assign(url);
  }, showFailure);
}

/** If the provider has just sent the browser back, trades its answer for a session, and takes it out of the address. */
export function finishSignOn(): void {
  if (isFramed || location.pathname !== `${portalUrl.pathname}sign-on`) return;
  const { ticket = '', page = portalUrl.pathname } = JSON.parse(started.get() ?? '{}');
  const query = location.search;
  started.set(null);
  history.replaceState(null, '', page);
  // Going back to this address must not end the session that it led to.
  if (!ticket && token.get()) return;
  token.set(null);
  signOnState.set(UNDER_WAY);
  step<{ key: string }>(`finish${query}`, { 'surehook-ticket': ticket }).then(({ key }) => {
    token.set(key);
    signOnState.set(null);
  }, showFailure);
}

/** The tab forgets a session even if the server cannot be told, and then says that it lives on. */
export async function signOut(): Promise<void> {
  if (isSession(token.get()!)) {
    await api.DELETE('/v1/session').catch(({ status }) => {
      if (status !== 401) signOnState.set('The server could not be told, so your session lasts until it expires.');
    });
  }
  token.set(null);
}
