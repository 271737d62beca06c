import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import { NO_REFRESH } from '../api/refresh';
import type { Attempt, Delivery, Endpoint } from '../api/types';
import { settings } from '../settings';
import { Card } from '../ui/card';
import { Body } from '../ui/code';
import { CopyButton } from '../ui/copy-button';
import { Field, Options } from '../ui/field';
import { Segments } from '../ui/segments';
import { Loaded } from '../ui/states';
import { curlCommand } from './curl-command';

const VIEWS = ['Formatted', 'Exact'] as const;

interface RequestCardProps {
  delivery: Delivery;
  attempts: Attempt[];
  /** Absent once it is deleted. */
  endpoint?: Endpoint;
}

/** What the latest attempt sent. Where the attempts' bodies differ, the reader can choose another. */
export function RequestCard({ delivery, attempts, endpoint }: RequestCardProps): ReactNode {
  const { id, event_id, test } = delivery;
  const [view, setView] = useState<(typeof VIEWS)[number]>('Formatted');
  const [chosen, choose] = useState<string>();
  const attempt = attempts.find(({ number }) => String(number) === chosen) ?? attempts.at(-1);
  const bodiesDiffer = new Set(attempts.map(({ shaping }) => JSON.stringify(shaping))).size > 1;
  const sent = useQuery({
    // Attempts of one shaping share their body. With none on record, it follows the endpoint.
    queryKey: ['body', id, attempt?.shaping ?? endpoint?.updated_at],
    queryFn: () =>
      answer(api.GET('/v1/deliveries/{id}/body', { params: { path: { id }, query: { attempt: attempt?.number } } })),
    ...NO_REFRESH,
  });
  const isPulled = endpoint?.destination === 'pull';
  // A command could not sign for an endpoint with a key pair, whose private key is never shown.
  const url = isPulled || endpoint?.public_key ? undefined : (endpoint?.url ?? attempt?.url);
  const { signatureHeader } = settings;

  const batch = attempt?.shaping?.batch;
  const isBatched = Boolean(attempt ? batch : endpoint?.batch);

  const actions = sent.data?.error === null && (
    <>
      <Segments label="View" choices={VIEWS} value={view} onChange={setView} />
      <CopyButton variant="quiet" label="Copy the body" text={sent.data.body} />
    </>
  );
  return (
    <Card title="Body" actions={actions}>
      {bodiesDiffer && (
        <div className="card-body">
          <Field label="As sent in" hint="The attempts were not all made in the same way.">
            <select value={attempt!.number} onChange={(event) => choose(event.target.value)}>
              <Options of={Object.fromEntries(attempts.map(({ number }) => [number, `Attempt ${number}`]))} />
            </select>
          </Field>
        </div>
      )}
      {!attempt?.shaping && !isPulled && (
        <p className="card-body small muted">
          {attempt ? 'This attempt did not record its body.' : 'No attempt is on record.'} This is the body by the
          endpoint’s latest settings.
        </p>
      )}
      {batch && (
        <p className="card-body small muted">
          Sent as event {batch.position} of {batch.size} in the batch <code>{batch.id}</code>. This is its part of{' '}
          <code>events</code>.
        </p>
      )}
      <Loaded query={sent}>
        {({ body, error, request }) =>
          error !== null ? (
            <p className="card-body muted">The transformation gave no body: {error}</p>
          ) : (
            <>
              <Body text={body} exact={view === 'Exact'} />
              {url && (
                <div className="card-footer row spread">
                  <p className="small muted">
                    Signs with <code>$WEBHOOK_SECRET</code> when you run it.
                  </p>
                  <CopyButton
                    text={curlCommand({
                      url,
                      id: event_id,
                      body: isBatched ? `{"events":[${body}]}` : body,
                      signatureHeader,
                      headerPrefix: endpoint?.header_prefix,
                      test,
                      ...request,
                    })}
                  >
                    Copy as curl
                  </CopyButton>
                </div>
              )}
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
