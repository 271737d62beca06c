import { CircleCheck, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useEndpointChoices } from '../api/queries';
import { useList } from '../api/use-list';
import { DeliveryTable } from '../deliveries/delivery-table';
import { EndpointFilter } from '../deliveries/endpoint-filter';
import { useSession } from '../shell/session';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { useFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { Notice } from '../ui/states';
import { DeadLetterBanners } from './dead-letter-banners';
import { ReplayDialog } from './replay-dialog';
import { RunningReplays } from './replay-progress';

const NONE = (
  <Notice icon={CircleCheck} tone="good" title="No dead letters">
    A delivery that runs out of attempts is kept here until you replay it.
  </Notice>
);

export function DeadLettersPage(): ReactNode {
  const { mayRecover, tenantId: tenant_id } = useSession();
  const [endpoint_id] = useFilter('endpoint');
  const [replaying, setReplaying] = useState(false);
  const list = useList(['dead-letters', tenant_id, endpoint_id], (paging) =>
    api.GET('/v1/dead-letters', { params: { query: { ...paging, tenant_id, endpoint_id } } }),
  );
  const endpoints = useEndpointChoices(tenant_id, ({ destination }) => destination !== 'pull');
  const likely = endpoint_id ?? list.data?.find((letter) => letter.endpoint_id in endpoints)?.endpoint_id;

  const replay = mayRecover && Object.keys(endpoints).length > 0 && (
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
      <DeadLetterBanners shown={list.data ?? []} endpointId={endpoint_id} />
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
