import { createPath, NavigationType, type Navigator, parsePath, type Path, type To } from 'react-router';
import { cleanToken, holderOf } from '../api/link-token';
import { token } from '../api/token';
import { isFramed, portalUrl } from '../settings';
import { claimFrame, tokenForFrame } from './frame';
import { askForSession, SESSION_FRAGMENT } from './new-tab';

/** What the portal keeps in an entry of the browser's history. */
interface Entry {
  /** In a frame only. */
  token?: string | null;
  /** The filters with which each list was last left, by its path. */
  filters?: Record<string, string>;
}

export interface Place {
  /** Below the portal's own address. */
  location: Path;
  filters: Record<string, string>;
  reachedBy: NavigationType;
}

const listeners = new Set<() => void>();
let place: Place;

export const currentPlace = (): Place => place;

export function onPlaceChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const root = portalUrl.pathname.slice(0, -1);

/** A filter that is empty is no filter, and the API would refuse it. */
function locationOf(to: To): Path {
  const { pathname = '/', search } = typeof to === 'string' ? parsePath(to) : to;
  const filters = String(new URLSearchParams([...new URLSearchParams(search)].filter(([, value]) => value.trim())));
  return { pathname, search: filters && `?${filters}`, hash: '' };
}

/**
 * A frame stays at the address of its link, and has its page in the fragment. A new link for `src` then differs only
 * in the fragment, so the browser loads nothing, and a half-filled form is still there.
 */
function addressOf(page: Path): string {
  return isFramed ? `${location.pathname}${location.search}#${createPath(page)}` : root + createPath(page);
}

function pageInAddress(): Path {
  if (isFramed && location.hash.startsWith('#/')) return locationOf(location.hash.slice(1));
  return locationOf({ pathname: location.pathname.slice(root.length), search: location.search });
}

function moveTo(next: Place): void {
  const entry: Entry = { filters: next.filters, token: isFramed ? token.get() : undefined };
  history[next.reachedBy === NavigationType.Push ? 'pushState' : 'replaceState'](entry, '', addressOf(next.location));
  place = next;
  for (const listener of listeners) listener();
}

function leaveFor(to: To, reachedBy: NavigationType): void {
  const filters = { ...place.filters, [place.location.pathname]: place.location.search };
  moveTo({ location: locationOf(to), filters, reachedBy });
}

export const portalNavigator: Navigator = {
  createHref: (to) => root + createPath(locationOf(to)) + SESSION_FRAGMENT,
  go: (steps) => history.go(steps),
  push: (to) => leaveFor(to, NavigationType.Push),
  replace: (to) => leaveFor(to, NavigationType.Replace),
};

/** Takes the token out of the address, so that the address can be shared without it. */
function arrive(): void {
  const entry: Entry = history.state ?? {};
  const fragment = new URLSearchParams(location.hash.startsWith('#/') ? '' : location.hash.slice(1));
  const [linked, before] = [cleanToken(fragment.get('token') ?? ''), token.get()];
  if (linked) {
    if (isFramed) claimFrame(linked);
    token.set(linked);
  } else if (isFramed) token.set(tokenForFrame(entry.token, before));
  else if (fragment.has('session')) askForSession(fragment.get('session')!);

  const isRenewal = isFramed && linked && before && holderOf(linked) === holderOf(before);
  const here = isRenewal ? place : { location: pageInAddress(), filters: entry.filters ?? {} };
  moveTo({ ...here, reachedBy: NavigationType.Pop });
}

export function followAddress(): void {
  arrive();
  // For Back and Forward, and for a new link that changes only the fragment.
  addEventListener('popstate', arrive);
}
