import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { BrowserRouter } from 'react-router';
import { answer, api, hasStatus } from '../api/client';
import { createQueryClient } from '../api/query-client';
import { token } from '../api/token';
import { useRemembered } from '../remembered';
import { portalUrl } from '../settings';
import { Loaded } from '../ui/states';
import { ExpiredLink, SignIn } from './entrance';
import { Layout } from './layout';
import { Pages } from './pages';
import { CallerContext } from './session';

export function App(): ReactNode {
  const current = useRemembered(token);
  // Each token gets a cache of its own, so nothing that one caller loaded is shown to the next.
  return current === null ? <SignIn /> : <Cache key={current} isLink={current.split('.').length === 3} />;
}

function Cache({ isLink }: { isLink: boolean }): ReactNode {
  const [client] = useState(createQueryClient);
  return (
    <QueryClientProvider client={client}>
      <SignedIn isLink={isLink} />
    </QueryClientProvider>
  );
}

function SignedIn({ isLink }: { isLink: boolean }): ReactNode {
  const caller = useQuery({ queryKey: ['caller'], queryFn: () => answer(api.GET('/v1/caller')) });
  if (hasStatus(caller.error, 401)) return isLink ? <ExpiredLink /> : <SignIn error="That key is not known." />;
  if (hasStatus(caller.error, 403)) return <SignIn error="A publish key cannot open the portal." />;
  if (!caller.data) return <Loaded query={caller}>{() => null}</Loaded>;
  return (
    <CallerContext value={caller.data}>
      <BrowserRouter basename={portalUrl.pathname}>
        <Layout>
          <Pages />
        </Layout>
      </BrowserRouter>
    </CallerContext>
  );
}
