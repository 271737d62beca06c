import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { answer, api, hasStatus } from '../api/client';
import { holderOf, isLinkToken } from '../api/link-token';
import { createQueryClient } from '../api/query-client';
import { token } from '../api/token';
import { useRemembered } from '../remembered';
import { isFramed } from '../settings';
import { Loaded } from '../ui/states';
import { NeedsLink, SignIn } from './entrance';
import { Layout } from './layout';
import { Pages } from './pages';
import { PortalRouter } from './portal-router';
import { CallerContext } from './session';
import { isSession } from './sign-on';

export function App(): ReactNode {
  const current = useRemembered(token);
  // Each holder gets a cache and pages of their own, so nothing that one loaded or typed is shown to the next.
  return current === null ? <Outside /> : <Cache key={holderOf(current)} isLink={isLinkToken(current)} />;
}

/** A frame never asks for a key: whoever sees it is the host's customer. */
function Outside({ why }: { why?: string }): ReactNode {
  return isFramed ? <NeedsLink /> : <SignIn error={why} />;
}

function Cache({ isLink }: { isLink: boolean }): ReactNode {
  const [client] = useState(createQueryClient);
  // What the old token was refused, a renewed one is given.
  useEffect(() => token.subscribe(() => void client.invalidateQueries()), [client]);
  return (
    <QueryClientProvider client={client}>
      <SignedIn isLink={isLink} />
    </QueryClientProvider>
  );
}

function SignedIn({ isLink }: { isLink: boolean }): ReactNode {
  const caller = useQuery({ queryKey: ['caller'], queryFn: () => answer(api.GET('/v1/caller')) });
  if (hasStatus(caller.error, 401)) {
    if (isLink) return <NeedsLink hasExpired />;
    return <Outside why={isSession(token.get() ?? '') ? 'Your session has ended.' : 'That key is not known.'} />;
  }
  if (hasStatus(caller.error, 403)) return <Outside why="A publish key cannot open the portal." />;
  if (!caller.data) return <Loaded query={caller}>{() => null}</Loaded>;
  return (
    <CallerContext value={caller.data}>
      <PortalRouter>
        <Layout>
          <Pages />
        </Layout>
      </PortalRouter>
    </CallerContext>
  );
}
