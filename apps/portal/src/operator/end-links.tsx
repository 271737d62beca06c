import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import { useAction } from '../api/use-action';
import { Confirm } from '../ui/confirm';

export function EndLinks({ tenantId, onClose }: { tenantId: string; onClose: () => void }): ReactNode {
  const end = useAction({
    mutationFn: () => api.DELETE('/v1/tenants/{id}/portal-links', byId(tenantId)),
    onSuccess: onClose,
  });
  return (
    <Confirm title={`End all links of ${tenantId}?`} label="End links" danger mutation={end} onClose={onClose}>
      Every portal link of this tenant stops working now, even those in mailed notices. Its keys and new links work.
    </Confirm>
  );
}
