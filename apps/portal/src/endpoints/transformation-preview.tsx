import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { answer, api, byId } from '../api/client';
import { NO_REFRESH } from '../api/refresh';
import { Body } from '../ui/code';
import { Field, Options } from '../ui/field';
import { useWhenSettled } from '../ui/use-when-settled';
import type { RecentEvent } from './recent-events';

const SAMPLE = { type: 'example.created', data: { message: 'There are no events yet, so this one is made up.' } };

interface PreviewProps {
  endpointId: string;
  events: RecentEvent[];
  source: string;
}

/** What the endpoint would be sent for one of these events, if `source` were its transformation. */
export function TransformationPreview({ endpointId, events, source }: PreviewProps): ReactNode {
  const [event_id = events[0]?.id, choose] = useState<string>();
  const settled = useWhenSettled(source);
  const { data: preview, error } = useQuery({
    queryKey: ['transformed', endpointId, event_id, settled],
    queryFn: ({ signal }) => {
      const body = { ...(event_id ? { event_id } : SAMPLE), transformation: settled.trim() ? settled : null };
      return answer(api.POST('/v1/endpoints/{id}/preview', { ...byId(endpointId), body, signal }));
    },
    placeholderData: keepPreviousData,
    ...NO_REFRESH,
  });
  const fault = error?.message ?? preview?.error;
  return (
    <div className="stack tight">
      {event_id && (
        <Field label="Preview on">
          <select value={event_id} onChange={({ target }) => choose(target.value)}>
            <Options of={Object.fromEntries(events.map(({ id, type }) => [id, `${type} · ${id}`]))} />
          </select>
        </Field>
      )}
      <p role="status" className="small toned" data-tone={fault ? 'bad' : 'neutral'}>
        {fault ?? (preview ? `It would be sent as ${preview.headers['content-type']}:` : 'Trying it…')}
      </p>
      {!fault && preview?.body != null && (
        <div className="card">
          <Body text={preview.body} />
        </div>
      )}
    </div>
  );
}
