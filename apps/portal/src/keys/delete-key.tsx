import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import type { Key } from '../api/types';
import { useAction } from '../api/use-action';
import { Confirm } from '../ui/confirm';

export const nameOf = ({ name, id }: Key): string => name ?? id;

export function DeleteKey({ of: key, onClose }: { of: Key; onClose: () => void }): ReactNode {
  const remove = useAction({ mutationFn: () => api.DELETE('/v1/keys/{id}', byId(key.id)), onSuccess: onClose });
  return (
    <Confirm title={`Delete ${nameOf(key)}?`} label="Delete" danger mutation={remove} onClose={onClose}>
      Whoever uses it is refused from their next request on. This cannot be undone.
    </Confirm>
  );
}
