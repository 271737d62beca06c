import { useMutation, useQuery } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import type { Replay } from '../api/types';
import { counted } from '../text/quantities';
import { Banner, Refusal } from '../ui/banner';
import { Dialog } from '../ui/dialog';
import { Field, Options } from '../ui/field';

const INCLUDES: Record<Replay['include'], string> = {
  dead: 'Dead letters',
  undelivered: 'Everything not yet delivered',
  all: 'All events, even those already delivered',
};

interface ReplayDialogProps {
  /** The URL of each endpoint to choose from, by its id. */
  endpoints: Record<string, string>;
  preferred?: string;
  onClose: () => void;
}

export function ReplayDialog({ endpoints, preferred, onClose }: ReplayDialogProps): ReactNode {
  const [endpoint_id, setEndpoint] = useState(preferred ?? Object.keys(endpoints)[0]!);
  const [include, setInclude] = useState<Replay['include']>('dead');
  const [since, setSince] = useState('');
  const body = { endpoint_id, include, since: since ? new Date(since).toISOString() : undefined };
  const preview = useQuery({
    queryKey: ['replay-preview', body],
    queryFn: () => answer(api.POST('/v1/replays', { body: { ...body, dry_run: true } })),
    gcTime: 0,
  });
  const start = useMutation({ mutationFn: () => api.POST('/v1/replays', { body }), onSuccess: onClose });
  const total = preview.data?.total;

  return (
    <Dialog
      title="Replay everything since"
      action={{ children: 'Start the replay', icon: RotateCw, busy: start.isPending, disabled: !total }}
      onSubmit={() => start.mutate()}
      onClose={onClose}
    >
      <Field label="Endpoint">
        <select value={endpoint_id} onChange={(event) => setEndpoint(event.target.value)}>
          <Options of={endpoints} />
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
      {!preview.error && (
        <div role="status">
          <Banner tone="accent" title={total === undefined ? 'Counting…' : `${counted(total, 'event')} to send`}>
            They keep their ids and go at the endpoint’s pace, beside new events.
          </Banner>
        </div>
      )}
      <Refusal error={start.error ?? preview.error} />
    </Dialog>
  );
}
