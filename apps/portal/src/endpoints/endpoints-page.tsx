import { Plus, Webhook } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import { useStats } from '../api/queries';
import type { Endpoint } from '../api/types';
import { useList } from '../api/use-list';
import { useSession } from '../shell/session';
import { count, percent } from '../text/quantities';
import { Tags } from '../ui/badge';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { SelectFilter, TextFilter, useFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { NoMatch, Notice } from '../ui/states';
import { EndpointBanner } from './endpoint-banner';
import { EndpointForm } from './endpoint-form';
import { Url } from './endpoint-name';
import { conditionOf, EndpointStatus } from './endpoint-status';

const CONDITIONS = { '': 'Any status', failing: 'Failing', disabled: 'Disabled', paused: 'Paused', enabled: 'Enabled' };
const MAX_BANNERS = 3;

export function EndpointsPage(): ReactNode {
  const { isOperator, mayWrite, tenantId: tenant_id } = useSession();
  const [adding, setAdding] = useState(false);
  const [condition] = useFilter('status');
  const filter =
    condition === 'failing' ? ({ health: 'failing' } as const) : { status: condition as Endpoint['status'] };
  const list = useList(
    ['endpoints', tenant_id, condition],
    (paging) => api.GET('/v1/endpoints', { params: { query: { ...paging, ...filter, tenant_id } } }),
    { limit: 25 },
  );
  const troubled = list.data?.filter((endpoint) => ['failing', 'disabled'].includes(conditionOf(endpoint)));
  const add = mayWrite && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      Add endpoint
    </Button>
  );
  const none = (
    <Notice icon={Webhook} tone="accent" title="No endpoints yet">
      An endpoint is a URL on your server. Add one, and each new event is sent to it as a signed POST request.
    </Notice>
  );

  return (
    <Page title="Endpoints" summary="The URLs that events are sent to." actions={add}>
      {isOperator ? (
        <div className="filters">
          <TextFilter name="tenant" label="Tenant id" />
          <SelectFilter name="status" label="Status" of={CONDITIONS} />
        </div>
      ) : (
        troubled
          ?.slice(0, MAX_BANNERS)
          .map((endpoint) => <EndpointBanner key={endpoint.id} endpoint={endpoint} named />)
      )}
      <Card>
        <ListTable
          label="Endpoints"
          list={list}
          keyOf={({ id }) => id}
          empty={condition ? <NoMatch /> : none}
          columns={[
            { title: 'Endpoint', fluid: true, cell: (endpoint) => <Address endpoint={endpoint} /> },
            isOperator && { title: 'Tenant', from: 'tablet', cell: (endpoint) => endpoint.tenant_id },
            { title: 'Status', cell: (endpoint) => <EndpointStatus endpoint={endpoint} /> },
            { title: 'Events', from: 'desktop', cell: ({ event_types }) => <Subscriptions types={event_types} /> },
            { title: 'Backlog', from: 'tablet', end: true, cell: ({ health }) => count(health.backlog) },
            {
              title: 'Success, 24 h',
              from: 'tablet',
              end: true,
              cell: (endpoint) => <SuccessRate endpoint={endpoint} />,
            },
          ]}
        />
      </Card>
      {adding && <EndpointForm onClose={() => setAdding(false)} />}
    </Page>
  );
}

function Address({ endpoint: { id, url, description } }: { endpoint: Endpoint }): ReactNode {
  return (
    <>
      <Link className="row-link" to={`/endpoints/${id}`}>
        <Url url={url} />
      </Link>
      <div className="small muted">{description}</div>
    </>
  );
}

function Subscriptions({ types }: { types: string[] | null }): ReactNode {
  if (!types) return <span className="muted">All events</span>;
  return <Tags names={types.length > 2 ? [types[0]!, `+${types.length - 1}`] : types} />;
}

function SuccessRate({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const rate = useStats(endpoint, '24 hours').data?.total.success_rate;
  return typeof rate === 'number' ? percent(rate) : <span className="muted">–</span>;
}
