import { useQuery } from '@tanstack/react-query';
import { SkipForward } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { answer, api, byId } from '../api/client';
import { useAction } from '../api/use-action';
import { useSession } from '../shell/session';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Confirm } from '../ui/confirm';

/** Names the delivery `id`, for which another is held back, and offers to skip it. */
export function OrderBanner({ id }: { id: string }): ReactNode {
  const { mayWrite } = useSession();
  const [skipping, setSkipping] = useState(false);
  const { data: first } = useQuery({
    queryKey: ['first in line', id],
    queryFn: () => answer(api.GET('/v1/deliveries/{id}', byId(id))),
  });
  const skip = useAction({
    mutationFn: () => api.POST('/v1/deliveries/{id}/cancel', byId(id)),
    onSuccess: () => setSkipping(false),
  });
  const name = first ? `${first.type} ${first.event_id}` : id;
  const action = mayWrite && (
    <Button icon={SkipForward} onClick={() => setSkipping(true)}>
      Skip that one…
    </Button>
  );
  return (
    <>
      <Banner tone="accent" title="Held back to keep the order" action={action}>
        <p>
          It waits for <Link to={`/deliveries/${id}`}>{name}</Link>.{' '}
          {first?.last_error && `Last error there: ${first.last_error}`}
        </p>
      </Banner>
      {skipping && (
        <Confirm
          title="Skip the earlier delivery?"
          label="Skip it"
          danger
          mutation={skip}
          onClose={() => setSkipping(false)}
        >
          The delivery of {name} is cancelled, and the next in line is sent. You can still replay it later, and it then
          arrives after newer events.
        </Confirm>
      )}
    </>
  );
}
