import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { answer, api } from '../api/client';
import { every, RARELY_MS } from '../api/refresh';
import type { Endpoint } from '../api/types';
import type { Page } from '../api/use-list';
import { count } from '../text/quantities';
import { Banner } from '../ui/banner';

const MAX_NAMED = 5;

/** Across all tenants, as far as one page of the API goes. */
export function useFailingEndpoints(): Page<Endpoint> | undefined {
  return useQuery({
    queryKey: ['failing-endpoints'],
    queryFn: () => answer(api.GET('/v1/endpoints', { params: { query: { health: 'failing', limit: 1000 } } })),
    refetchInterval: every(RARELY_MS),
  }).data;
}

export function FailingEndpoints({ page: { data, has_more } }: { page: Page<Endpoint> }): ReactNode {
  if (data.length === 0) return null;
  const tenants = [...new Set(data.map(({ tenant_id }) => tenant_id))];
  const several = `${has_more ? 'More than ' : ''}${count(data.length)} endpoints are failing`;
  return (
    <Banner
      tone="warn"
      title={data.length === 1 ? '1 endpoint is failing' : several}
      action={
        <Link className="button" to="/endpoints?status=failing">
          Show failing endpoints
        </Link>
      }
    >
      <p>
        Affected:{' '}
        {tenants.slice(0, MAX_NAMED).map((tenant, index) => (
          <span key={tenant}>
            {index > 0 && ', '}
            <Link to={`/endpoints?${new URLSearchParams({ tenant, status: 'failing' })}`}>{tenant}</Link>
          </span>
        ))}
        {tenants.length > MAX_NAMED && ' and others'}
      </p>
    </Banner>
  );
}
