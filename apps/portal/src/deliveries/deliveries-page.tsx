import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import { api } from '../api/client';
import { useEventTypeNames } from '../api/queries';
import { LIVE_MS } from '../api/refresh';
import type { Delivery } from '../api/types';
import { useList } from '../api/use-list';
import { useSession } from '../shell/session';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { SearchFilter, SelectFilter, TextFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { NoMatch } from '../ui/states';
import { STATUS_LABELS } from './delivery-status';
import { DeliveryTable } from './delivery-table';
import { EndpointFilter } from './endpoint-filter';
import { boundsOf, PeriodFilter } from './period-filter';

export function DeliveriesPage(): ReactNode {
  const { tenantId } = useSession();
  const [live, setLive] = useState(true);
  const [params] = useSearchParams();
  const { search, status, type, endpoint, period } = Object.fromEntries(params);
  const types = useEventTypeNames();

  const list = useList(
    ['deliveries', params.toString()],
    (paging) => {
      const query = {
        ...paging,
        tenant_id: tenantId,
        endpoint_id: endpoint,
        status: status as Delivery['status'],
        type,
        ...boundsOf(period),
      };
      return api.GET('/v1/deliveries', { params: { query: { ...query, search: search || undefined } } });
    },
    { everyMs: live ? LIVE_MS : 0 },
  );

  const liveButton = (
    <Button className="live" aria-pressed={live} onClick={() => setLive(!live)}>
      Live updates
    </Button>
  );
  return (
    <Page title="Deliveries" summary="Each event, where it was sent and what the server answered." actions={liveButton}>
      <div className="filters">
        <SearchFilter label="Tag, event id, subject or delivery id" />
        <EndpointFilter />
        <TextFilter name="type" label="Event type" suggestions={types} />
        <SelectFilter name="status" label="Status" of={{ '': 'Any status', ...STATUS_LABELS }} />
        <PeriodFilter />
      </div>
      <Card>
        <DeliveryTable list={list} empty={params.size > 0 ? <NoMatch /> : undefined} />
      </Card>
    </Page>
  );
}
