import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import { every, LIVE_MS, SOON_MS } from '../api/refresh';
import type { Replay } from '../api/types';
import { useAction } from '../api/use-action';
import { EndpointName } from '../endpoints/endpoint-name';
import { useSession } from '../shell/session';
import { count } from '../text/quantities';
import { Badge, type Look } from '../ui/badge';
import { Refusal } from '../ui/banner';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { RelativeTime } from '../ui/time';

/** How long a finished replay stays in view, so that its result can be read. */
const LINGER_MS = 10 * 60_000;

function lookOf({ status, failed }: Replay): Look {
  if (status === 'running') return { tone: 'accent', label: 'Running' };
  if (status === 'cancelled') return { tone: 'neutral', label: 'Stopped' };
  return failed > 0 ? { tone: 'warn', label: 'Done, with failures' } : { tone: 'good', label: 'Done' };
}

/** Shows nothing unless a replay is running or has just ended. */
export function RunningReplays({ endpointId }: { endpointId?: string }): ReactNode {
  const { tenantId } = useSession();
  const query = { tenant_id: tenantId, endpoint_id: endpointId, limit: 5 };
  const { data: replays } = useQuery({
    queryKey: ['replays', query],
    queryFn: async () => {
      const page = await answer(api.GET('/v1/replays', { params: { query } }));
      return page.data.filter(({ finished_at }) => !finished_at || Date.now() - Date.parse(finished_at) < LINGER_MS);
    },
    refetchInterval: every((shown?: Replay[]) =>
      shown?.some(({ status }) => status === 'running') ? SOON_MS : LIVE_MS,
    ),
  });
  if (!replays?.length) return null;
  return (
    <Card title="Replays">
      {replays.map((replay) => (
        <Progress key={replay.id} replay={replay} />
      ))}
    </Card>
  );
}

function Progress({ replay }: { replay: Replay }): ReactNode {
  const { mayRecover } = useSession();
  const { id, endpoint_id, status, total, counting, succeeded, failed, created_at } = replay;
  const stop = useAction({ mutationFn: () => api.DELETE('/v1/replays/{id}', byId(id!)) });
  const look = lookOf(replay);
  return (
    <div className="card-body stack tight" data-tone={look.tone}>
      <div className="row spread">
        <span className="row">
          <strong>
            <EndpointName id={endpoint_id} />
          </strong>
          <Badge {...look} />
        </span>
        {status === 'running' && mayRecover && (
          <Button variant="quiet" busy={stop.isPending} onClick={() => stop.mutate()}>
            Stop
          </Button>
        )}
      </div>
      <progress
        aria-label="Replay progress"
        max={total || 1}
        value={status === 'done' ? total || 1 : succeeded + failed}
      />
      <p className="small muted">
        {count(succeeded)} of {counting && 'at least '}
        {count(total)} delivered{failed > 0 && `, ${count(failed)} failed`} · started <RelativeTime at={created_at} />
      </p>
      <Refusal error={stop.error} />
    </div>
  );
}
