import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { answer, api, hasStatus } from '../api/client';
import { useEndpoint } from '../api/queries';
import { RARELY_MS } from '../api/refresh';
import type { Delivery } from '../api/types';
import { useAction } from '../api/use-action';
import { EndpointBanner } from '../endpoints/endpoint-banner';
import { useSession } from '../shell/session';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Confirm } from '../ui/confirm';

const MAX_DISABLED = 5;

/** What stands between the dead letters and an empty list: endpoints that are disabled, and those that were deleted. */
export function DeadLetterBanners({ shown, endpointId }: { shown: Delivery[]; endpointId?: string }): ReactNode {
  const { tenantId: tenant_id } = useSession();
  // Asked for apart from the list, since one endpoint's dead letters can fill its first page.
  const query = { tenant_id, status: 'disabled', limit: MAX_DISABLED } as const;
  const { data: disabled } = useQuery({
    queryKey: ['disabled-endpoints', tenant_id],
    queryFn: () => answer(api.GET('/v1/endpoints', { params: { query } })),
  });
  const listed = new Set(shown.map(({ endpoint_id }) => endpoint_id));
  const ids = endpointId ? [endpointId] : new Set([...(disabled?.data.map(({ id }) => id) ?? []), ...listed]);
  return [...ids].map((id) => <BannerFor key={id} id={id} isListed={listed.has(id)} />);
}

function BannerFor({ id, isListed }: { id: string; isListed: boolean }): ReactNode {
  const { data: endpoint, error } = useEndpoint(id, RARELY_MS);
  if (hasStatus(error, 404)) return isListed && <Deleted id={id} />;
  return endpoint?.status === 'disabled' && <EndpointBanner endpoint={endpoint} named />;
}

function Deleted({ id }: { id: string }): ReactNode {
  const { mayWrite } = useSession();
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const dismiss = useAction({
    mutationFn: () => api.DELETE('/v1/dead-letters', { params: { query: { endpoint_id: id } } }),
    onSuccess: close,
  });
  return (
    <>
      <Banner
        tone="neutral"
        title="A deleted endpoint has dead letters"
        action={mayWrite && <Button onClick={() => setAsking(true)}>Dismiss them</Button>}
      >
        They were for {id}, and can no longer be replayed.
      </Banner>
      {asking && (
        <Confirm title="Dismiss these dead letters?" label="Dismiss" mutation={dismiss} onClose={close}>
          They leave this list. You can still find them under Deliveries.
        </Confirm>
      )}
    </>
  );
}
