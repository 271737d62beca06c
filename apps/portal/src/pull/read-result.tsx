import { useQuery } from '@tanstack/react-query';
import { Check, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { answer, api, byId } from '../api/client';
import { every, SOON_MS } from '../api/refresh';
import type { Delivery } from '../api/types';
import { Badge } from '../ui/badge';
import { Loaded } from '../ui/states';

/** Whether a pull endpoint's reader has fetched a test event. */
export function ReadResult({ deliveryId }: { deliveryId: string }): ReactNode {
  const delivery = useQuery({
    queryKey: ['read-test', deliveryId],
    queryFn: () => answer(api.GET('/v1/deliveries/{id}', byId(deliveryId))),
    refetchInterval: every((found?: Delivery) => (found?.status === 'succeeded' ? 0 : SOON_MS)),
  });
  return (
    <Loaded query={delivery}>
      {({ status }) => (
        <div className="card card-body row spread">
          {status === 'succeeded' ? (
            <Badge tone="good" icon={Check} label="Fetched by the reader" />
          ) : (
            <span className="row muted">
              <LoaderCircle className="spin" /> Waiting for your reader to fetch it
            </span>
          )}
          <Link to={`/deliveries/${deliveryId}`}>View the delivery</Link>
        </div>
      )}
    </Loaded>
  );
}
