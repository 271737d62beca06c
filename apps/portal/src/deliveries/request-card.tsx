import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import type { Delivery, Endpoint } from '../api/types';
import { settings } from '../settings';
import { Card } from '../ui/card';
import { Body } from '../ui/code';
import { CopyButton } from '../ui/copy-button';
import { Segments } from '../ui/segments';
import { Loaded } from '../ui/states';
import { curlCommand, sentBody } from './curl-command';

const VIEWS = ['Formatted', 'Exact'] as const;

export function RequestCard({ delivery, endpoint }: { delivery: Delivery; endpoint?: Endpoint }): ReactNode {
  const { event_id: id, tenant_id } = delivery;
  const [view, setView] = useState<(typeof VIEWS)[number]>('Formatted');
  const body = useQuery({
    queryKey: ['event', tenant_id, id],
    // As text: parsing would round big integers and reorder keys.
    queryFn: () =>
      answer(api.GET('/v1/events/{id}', { params: { path: { id }, query: { tenant_id } }, parseAs: 'text' })),
    select: (event) => sentBody(event, endpoint?.payload ?? 'full'),
    staleTime: 'static',
  });
  const actions = body.data !== undefined && (
    <>
      <Segments label="View" choices={VIEWS} value={view} onChange={setView} />
      <CopyButton variant="quiet" label="Copy the body" text={body.data} />
    </>
  );
  return (
    <Card title="Body" actions={actions}>
      <Loaded query={body}>
        {(text) => (
          <>
            <Body text={text} exact={view === 'Exact'} />
            {endpoint && (
              <div className="card-footer row spread">
                <p className="small muted">
                  Signs with <code>$WEBHOOK_SECRET</code> when you run it.
                </p>
                <CopyButton
                  text={curlCommand({ url: endpoint.url, id, body: text, signatureHeader: settings.signatureHeader })}
                >
                  Copy as curl
                </CopyButton>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}
