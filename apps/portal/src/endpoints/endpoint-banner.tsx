import { Play, RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, byId } from '../api/client';
import type { Endpoint } from '../api/types';
import { useAction } from '../api/use-action';
import { ReplayDialog } from '../replays/replay-dialog';
import { useSession } from '../shell/session';
import { counted } from '../text/quantities';
import { Banner, Refusal } from '../ui/banner';
import { Button } from '../ui/button';
import { RelativeTime } from '../ui/time';
import { shortUrl } from './endpoint-name';
import { conditionOf } from './endpoint-status';

const DISABLED_BECAUSE: Record<string, string> = {
  gone: 'It answered 410 Gone.',
  failing: 'It kept failing for too long.',
  manual: 'It was disabled on request.',
};

/** Says why an endpoint is not getting its events, and offers the way back. `named` is for a page about several. */
export function EndpointBanner({ endpoint, named }: { endpoint: Endpoint; named?: boolean }): ReactNode {
  const { mayRecover } = useSession();
  const condition = conditionOf(endpoint);
  const [replaying, setReplaying] = useState(false);
  const enable = useAction({
    mutationFn: () => api.POST('/v1/endpoints/{id}/enable', { ...byId(endpoint.id), body: {} }),
  });
  // It stays open if the endpoint recovers meanwhile.
  const dialog = replaying && (
    <ReplayDialog
      key="replay"
      endpoints={{ [endpoint.id]: endpoint.url }}
      suggested="failed"
      onClose={() => setReplaying(false)}
    />
  );
  if (condition === 'enabled') return <>{dialog}</>;

  const { failure_streak, failing_since, last_error, backlog } = endpoint.health;
  const action = mayRecover && (
    <div className="row">
      {condition !== 'failing' && (
        <Button icon={Play} busy={enable.isPending} onClick={() => enable.mutate()}>
          {condition === 'paused' ? 'Resume' : 'Enable'}
        </Button>
      )}
      {condition !== 'paused' && (
        <Button icon={RotateCw} onClick={() => setReplaying(true)}>
          {condition === 'disabled' ? 'Enable and replay…' : 'Replay what failed…'}
        </Button>
      )}
    </div>
  );
  return (
    <>
      <Banner
        tone={({ paused: 'accent', disabled: 'bad', failing: 'warn' } as const)[condition]}
        title={`${named ? shortUrl(endpoint.url) : 'This endpoint'} is ${condition}`}
        action={action}
      >
        {condition === 'paused' && `Deliveries wait until it is resumed or they expire. Waiting now: ${backlog}. `}
        {condition === 'disabled' &&
          `${DISABLED_BECAUSE[endpoint.disabled_reason ?? 'manual']} Its events are kept as dead letters. `}
        {condition === 'failing' && (
          <>
            {counted(failure_streak, 'attempt')} in a row failed, starting <RelativeTime at={failing_since!} />.{' '}
          </>
        )}
        {condition !== 'paused' && endpoint.disabled_reason !== 'gone' && last_error && `Last error: ${last_error}`}
      </Banner>
      <Refusal error={enable.error} />
      {dialog}
    </>
  );
}
