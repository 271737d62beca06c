import { useQuery } from '@tanstack/react-query';
import { Ban, RotateCw } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link, useParams } from 'react-router';
import { answer, api, byId } from '../api/client';
import { fetchAttempts, useEndpoint } from '../api/queries';
import { every, LIVE_MS, SOON_MS } from '../api/refresh';
import type { Attempt, Delivery } from '../api/types';
import { useAction } from '../api/use-action';
import { EndpointBanner } from '../endpoints/endpoint-banner';
import { EndpointName } from '../endpoints/endpoint-name';
import { useSession } from '../shell/session';
import { Badge } from '../ui/badge';
import { Refusal } from '../ui/banner';
import { Button } from '../ui/button';
import { Card, Properties } from '../ui/card';
import { Confirm } from '../ui/confirm';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { DeliveryStatus } from './delivery-status';
import { OrderBanner } from './order-banner';
import { RequestCard } from './request-card';
import { Timeline } from './timeline';

export function DeliveryPage(): ReactNode {
  const id = useParams().id!;
  const { mayWrite, mayRecover } = useSession();
  const [cancelling, setCancelling] = useState(false);
  const query = useQuery({
    queryKey: ['delivery', id],
    // In this order, so that a status is never shown without the attempt that caused it.
    queryFn: async () => ({
      delivery: await answer(api.GET('/v1/deliveries/{id}', byId(id))),
      attempts: await fetchAttempts(id),
    }),
    refetchInterval: every((shown?: { delivery: Delivery }) =>
      shown?.delivery.waiting_on === 'worker' ? SOON_MS : LIVE_MS,
    ),
  });
  const replay = useAction({ mutationFn: () => api.POST('/v1/deliveries/{id}/replay', byId(id)) });
  const cancel = useAction({
    mutationFn: () => api.POST('/v1/deliveries/{id}/cancel', byId(id)),
    onSuccess: () => setCancelling(false),
  });
  const delivery = query.data?.delivery;
  // A refusal is about the delivery as it stood then.
  const forgetRefusal = useEffectEvent(() => replay.isError && replay.reset());
  useEffect(() => void forgetRefusal(), [id, delivery?.status, delivery?.attempt_count]);

  const badges = delivery && (
    <span className="row" role="status">
      <DeliveryStatus status={delivery.status} />
      {delivery.test && <Badge tone="neutral" label="Test" />}
      {delivery.erased && <Badge tone="neutral" label="Erased" />}
    </span>
  );
  const isPulled = delivery?.waiting_on === 'reader' || (delivery?.status === 'succeeded' && !delivery.attempt_count);
  const actions = delivery && !delivery.erased && !isPulled && mayRecover && (
    <>
      {mayWrite && delivery.status === 'pending' && (
        <Button icon={Ban} onClick={() => setCancelling(true)}>
          Cancel
        </Button>
      )}
      <Button variant="primary" icon={RotateCw} busy={replay.isPending} onClick={() => replay.mutate()}>
        Replay
      </Button>
    </>
  );
  return (
    <Page
      title={delivery?.type ?? 'Delivery'}
      badge={badges}
      actions={actions}
      back={{ to: '/deliveries', label: 'Deliveries' }}
    >
      <Refusal error={replay.error} />
      <Loaded query={query}>{(loaded) => <Details {...loaded} />}</Loaded>
      {cancelling && (
        <Confirm
          title="Cancel this delivery?"
          label="Cancel delivery"
          danger
          mutation={cancel}
          onClose={() => setCancelling(false)}
        >
          No further attempt is made, and you can still replay it later. A request that is on its way is not called
          back: if it succeeds, so does the delivery.
        </Confirm>
      )}
    </Page>
  );
}

function Details({ delivery, attempts }: { delivery: Delivery; attempts: Attempt[] }): ReactNode {
  const { isOperator } = useSession();
  const { endpoint_id, event_id, subject, tenant_id } = delivery;
  const endpoint = useEndpoint(endpoint_id).data;
  const related = (search: string): ReactNode => (
    <Link
      className="mono"
      to={`/deliveries?${new URLSearchParams({ search, ...(isOperator && { tenant: tenant_id }) })}`}
    >
      {search}
    </Link>
  );
  return (
    <>
      {endpoint && endpoint.status !== 'enabled' && <EndpointBanner endpoint={endpoint} named />}
      {delivery.waiting_for && <OrderBanner key={delivery.waiting_for} id={delivery.waiting_for} />}
      <div className="columns">
        <Card title="Attempts">
          <Timeline delivery={delivery} attempts={attempts} url={endpoint?.url} />
        </Card>
        <div className="stack">
          <Card>
            <div className="card-body">
              <Properties
                of={{
                  Tenant: isOperator && tenant_id,
                  Endpoint: (
                    <Link to={`/endpoints/${endpoint_id}`}>
                      <EndpointName id={endpoint_id} />
                    </Link>
                  ),
                  Event: related(event_id),
                  Subject: subject && related(subject),
                  Tags: delivery.tags?.map((tag) => <div key={tag}>{related(tag)}</div>),
                  Delivery: <code>{delivery.id}</code>,
                }}
              />
            </div>
          </Card>
          <RequestCard key={delivery.id} delivery={delivery} attempts={attempts} endpoint={endpoint} />
        </div>
      </div>
    </>
  );
}
