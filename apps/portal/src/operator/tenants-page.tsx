import { useQuery } from '@tanstack/react-query';
import { Building, Link2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { answer, api } from '../api/client';
import type { Tenant } from '../api/types';
import { useList } from '../api/use-list';
import { count } from '../text/quantities';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { SearchFilter, useFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { NoMatch, Notice } from '../ui/states';
import { RelativeTime } from '../ui/time';
import { PortalLinkDialog } from './portal-link-dialog';

const NONE = (
  <Notice icon={Building} title="No tenants yet">
    A tenant appears with its first event or endpoint.
  </Notice>
);

export function TenantsPage(): ReactNode {
  const [search] = useFilter('search');
  const [linking, setLinking] = useState<string>();
  const list = useList(['tenants', search], (paging) =>
    api.GET('/v1/tenants', { params: { query: { ...paging, search } } }),
  );
  return (
    <Page title="Tenants" summary="The customers that you send webhooks to.">
      <FailingEndpoints />
      <div className="filters">
        <SearchFilter label="Start of a tenant id" />
      </div>
      <Card>
        <ListTable
          label="Tenants"
          list={list}
          keyOf={({ id }) => id}
          empty={search ? <NoMatch /> : NONE}
          columns={[
            { title: 'Tenant', fluid: true, cell: (tenant) => <Name tenant={tenant} /> },
            { title: 'Endpoints', end: true, cell: ({ endpoint_count }) => count(endpoint_count) },
            { title: 'Events', end: true, from: 'tablet', cell: ({ last_sequence }) => count(last_sequence) },
            {
              title: 'Last event',
              end: true,
              from: 'tablet',
              cell: ({ last_accepted_at: at }) => (at ? <RelativeTime at={at} /> : '–'),
            },
            {
              title: 'Portal',
              end: true,
              cell: ({ id }) => (
                <Button
                  variant="quiet"
                  icon={Link2}
                  label={`Make a portal link for ${id}`}
                  onClick={() => setLinking(id)}
                />
              ),
            },
          ]}
        />
      </Card>
      {linking && <PortalLinkDialog tenantId={linking} onClose={() => setLinking(undefined)} />}
    </Page>
  );
}

function Name({ tenant: { id, name } }: { tenant: Tenant }): ReactNode {
  return (
    <>
      <Link className="row-link" to={`/endpoints?${new URLSearchParams({ tenant: id })}`}>
        {name ?? id}
      </Link>
      <div className="small muted">{name && id}</div>
    </>
  );
}

function FailingEndpoints(): ReactNode {
  const { data: page } = useQuery({
    queryKey: ['failing-endpoints'],
    queryFn: () => answer(api.GET('/v1/endpoints', { params: { query: { health: 'failing', limit: 100 } } })),
  });
  if (!page?.data.length) return null;
  const { length } = page.data;
  const tenants = [...new Set(page.data.map(({ tenant_id }) => tenant_id))];
  return (
    <Banner
      tone="warn"
      title={
        length === 1 ? '1 endpoint is failing' : `${page.has_more ? 'More than ' : ''}${length} endpoints are failing`
      }
      action={
        <Link className="button" to="/endpoints?status=failing">
          Show failing endpoints
        </Link>
      }
    >
      Affected: {tenants.slice(0, 5).join(', ')}
      {tenants.length > 5 && ' and others'}
    </Banner>
  );
}
