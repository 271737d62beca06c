import { type ReactNode, useSyncExternalStore } from 'react';
import { Router } from 'react-router';
import { currentPlace, onPlaceChange, portalNavigator } from './address';

export function PortalRouter({ children }: { children: ReactNode }): ReactNode {
  const { location, reachedBy } = useSyncExternalStore(onPlaceChange, currentPlace);
  return (
    <Router location={location} navigationType={reachedBy} navigator={portalNavigator}>
      {children}
    </Router>
  );
}
