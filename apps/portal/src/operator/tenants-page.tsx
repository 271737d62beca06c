import { Building, Eraser, Gauge, Link2, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import type { Tenant } from '../api/types';
import { useList } from '../api/use-list';
import { useSession } from '../shell/session';
import { count } from '../text/quantities';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { SearchFilter, useFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { NoMatch, Notice } from '../ui/states';
import { RelativeTime } from '../ui/time';
import { EraseDialog } from './erase-dialog';
import { FailingEndpoints, useFailingEndpoints } from './failing-endpoints';
import { PortalLinkDialog } from './portal-link-dialog';
import { describeLimits, LimitsDialog } from './tenant-limits';

const NONE = (
  <Notice icon={Building} title="No tenants yet">
    A tenant appears with its first event or endpoint.
  </Notice>
);

export function TenantsPage(): ReactNode {
  const { isAdmin } = useSession();
  const [search] = useFilter('search');
  const [linking, setLinking] = useState<string>();
  const [erasing, setErasing] = useState<string>();
  const [limiting, setLimiting] = useState<Tenant>();
  const list = useList(['tenants', search], (paging) =>
    api.GET('/v1/tenants', { params: { query: { ...paging, search } } }),
  );
  const failing = useFailingEndpoints();
  const troubled = new Set(failing?.data.map(({ tenant_id }) => tenant_id));
  return (
    <Page title="Tenants" summary="The customers that you send webhooks to.">
      {failing && <FailingEndpoints page={failing} />}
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
            {
              title: 'Tenant',
              fluid: true,
              cell: (tenant) => <Name tenant={tenant} isFailing={troubled.has(tenant.id)} />,
            },
            { title: 'Endpoints', end: true, cell: ({ endpoint_count }) => count(endpoint_count) },
            { title: 'Events', end: true, from: 'tablet', cell: ({ last_sequence }) => count(last_sequence) },
            {
              title: 'Last event',
              end: true,
              from: 'tablet',
              cell: ({ last_accepted_at: at }) => (at ? <RelativeTime at={at} /> : '–'),
            },
            isAdmin && {
              title: 'Limits',
              end: true,
              cell: (tenant) => (
                <Button
                  variant="quiet"
                  icon={Gauge}
                  label={`Limits of ${tenant.id}: ${describeLimits(tenant)}`}
                  onClick={() => setLimiting(tenant)}
                />
              ),
            },
            isAdmin && {
              title: 'Erase',
              end: true,
              cell: ({ id }) => (
                <Button
                  variant="quiet"
                  icon={Eraser}
                  label={`Erase a person of ${id}`}
                  onClick={() => setErasing(id)}
                />
              ),
            },
            isAdmin && {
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
      {erasing && <EraseDialog tenantId={erasing} onClose={() => setErasing(undefined)} />}
      {limiting && <LimitsDialog tenant={limiting} onClose={() => setLimiting(undefined)} />}
    </Page>
  );
}

function Name({ tenant: { id, name }, isFailing }: { tenant: Tenant; isFailing: boolean }): ReactNode {
  return (
    <>
      {isFailing && <Badge tone="warn" icon={TriangleAlert} label="Failing" />}{' '}
      <Link className="row-link" to={`/endpoints?${new URLSearchParams({ tenant: id })}`}>
        {name ?? id}
      </Link>
      <div className="small muted">{name && id}</div>
    </>
  );
}
