import { CircleCheck, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useEndpoint, useEndpointChoices } from '../api/queries';
import { useList } from '../api/use-list';
import { DeliveryTable } from '../deliveries/delivery-table';
import { EndpointFilter } from '../deliveries/endpoint-filter';
import { EndpointBanner } from '../endpoints/endpoint-banner';
import { useSession } from '../shell/session';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { useFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { Notice } from '../ui/states';
import { ReplayDialog } from './replay-dialog';
import { RunningReplays } from './replay-progress';

const NONE = (
  <Notice icon={CircleCheck} tone="good" title="No dead letters">
    A delivery that runs out of attempts is kept here until you replay it.
  </Notice>
);

export function DeadLettersPage(): ReactNode {
  const { mayWrite, tenantId: tenant_id } = useSession();
  const [endpoint_id] = useFilter('endpoint');
  const [replaying, setReplaying] = useState(false);
  const list = useList(['dead-letters', tenant_id, endpoint_id], (paging) =>
    api.GET('/v1/dead-letters', { params: { query: { ...paging, tenant_id, endpoint_id } } }),
  );
  const latest = list.data?.[0];
  const endpoints = useEndpointChoices(tenant_id);
  const likely = endpoint_id ?? latest?.endpoint_id;

  const replay = mayWrite && Object.keys(endpoints).length > 0 && (
    <Button variant="primary" icon={RotateCw} onClick={() => setReplaying(true)}>
      Replay everything since…
    </Button>
  );
  return (
    <Page
      title="Dead letters"
      summary="Deliveries that were given up. Their events are kept, so you can send them again."
      actions={replay}
    >
      {likely && <IfDisabled id={likely} />}
      <RunningReplays endpointId={endpoint_id} />
      <div className="filters">
        <EndpointFilter />
      </div>
      <Card>
        <DeliveryTable list={list} empty={NONE} dead />
      </Card>
      {replaying && (
        <ReplayDialog
          endpoints={endpoints}
          preferred={likely && likely in endpoints ? likely : undefined}
          onClose={() => setReplaying(false)}
        />
      )}
    </Page>
  );
}

/** A disabled endpoint goes on making dead letters, so the way to enable it comes first. */
function IfDisabled({ id }: { id: string }): ReactNode {
  const endpoint = useEndpoint(id).data;
  return endpoint?.status === 'disabled' && <EndpointBanner endpoint={endpoint} named />;
}
