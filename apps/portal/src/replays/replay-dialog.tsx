import { useQuery } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { answer, api, ApiError, byId } from '../api/client';
import { useEndpoint } from '../api/queries';
import type { Endpoint, Replay } from '../api/types';
import { useAction } from '../api/use-action';
import { abbreviateOptions } from '../text/abbreviate';
import { counted } from '../text/quantities';
import { Banner, Refusal } from '../ui/banner';
import { Dialog } from '../ui/dialog';
import { Field, Options } from '../ui/field';

const INCLUDES: Record<Replay['include'], string> = {
  dead: 'Dead letters',
  failed: 'Dead letters and waiting retries',
  undelivered: 'Everything not yet delivered, even if cancelled',
  missing: 'Events never sent to it',
  succeeded: 'Only those already delivered',
  owed: 'Everything it was owed, delivered or not',
  all: 'All events, even those already delivered',
};

interface Wanted {
  endpoint_id: string;
  include: Replay['include'];
  since?: string;
}

async function startReplay(wanted: Wanted, status: Endpoint['status']): Promise<unknown> {
  const enable = (body: { replay?: true; since?: string }): Promise<unknown> =>
    api.POST('/v1/endpoints/{id}/enable', { ...byId(wanted.endpoint_id), body });
  // The replay that comes with enabling also takes the failures still on their way, and waits for no Retry-After.
  if (wanted.include === 'failed' && status !== 'paused') return enable({ replay: true, since: wanted.since });
  if (status === 'disabled') await enable({});
  return api.POST('/v1/replays', { body: wanted });
}

interface ReplayDialogProps {
  /** The URL of each endpoint to choose from, by its id. */
  endpoints: Record<string, string>;
  preferred?: string;
  /** What is chosen at first. By default the dead letters, and for a disabled endpoint the waiting retries too. */
  suggested?: Replay['include'];
  onClose: () => void;
}

export function ReplayDialog({ endpoints, preferred, suggested, onClose }: ReplayDialogProps): ReactNode {
  const [endpoint_id, setEndpoint] = useState(preferred ?? Object.keys(endpoints)[0]!);
  const endpoint = useEndpoint(endpoint_id);
  const status = endpoint.data?.status;
  const [chosen, setInclude] = useState(suggested);
  const include = chosen ?? (status === 'disabled' ? 'failed' : 'dead');
  const [since, setSince] = useState('');
  const body = { endpoint_id, include, since: since ? new Date(since).toISOString() : undefined };
  const preview = useQuery({
    queryKey: ['replay-preview', body],
    queryFn: () => answer(api.POST('/v1/replays', { body: { ...body, dry_run: true } })),
    gcTime: 0,
    enabled: status !== undefined,
  });
  const start = useAction({ mutationFn: () => startReplay(body, status!), onSuccess: onClose });
  const total = preview.data?.total;
  // A replay may be too large to count in time, and still be wanted.
  const isUncounted = preview.error instanceof ApiError && preview.error.problem?.code === 'list_timeout';
  const countError = endpoint.error ?? (isUncounted ? null : preview.error);
  const mayStart = isUncounted || Boolean(total);
  const count = total === undefined ? 'Counting…' : `${counted(total, 'event')} to send`;
  const label = status === 'disabled' ? 'Enable and replay' : 'Start the replay';

  function submit(): void {
    // If the answer is lost, the second try must ask for the same, though the endpoint is enabled by then.
    setInclude(include);
    start.mutate();
  }

  return (
    <Dialog
      title="Replay everything since"
      action={{ children: label, icon: RotateCw, busy: start.isPending, disabled: !mayStart }}
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="Endpoint">
        <select value={endpoint_id} onChange={(event) => setEndpoint(event.target.value)}>
          <Options of={abbreviateOptions(endpoints)} />
        </select>
      </Field>
      <Field label="Since" hint="In your time zone. Left empty, it goes back as far as events are kept.">
        <input
          type="datetime-local"
          max="9999-12-31T23:59"
          value={since}
          onChange={(event) => setSince(event.target.value)}
        />
      </Field>
      <Field label="Send again">
        <select value={include} onChange={(event) => setInclude(event.target.value as Replay['include'])}>
          <Options of={INCLUDES} />
        </select>
      </Field>
      {!countError && (
        <div role="status">
          <Banner tone="accent" title={isUncounted ? 'Too many events to count beforehand' : count}>
            {status === 'disabled' && 'The endpoint is enabled first. '}
            {status === 'paused' && 'They wait until the endpoint is resumed. '}
            They keep their ids and go at the endpoint’s pace, beside new events.
          </Banner>
        </div>
      )}
      <Refusal error={start.error ?? countError} />
    </Dialog>
  );
}
