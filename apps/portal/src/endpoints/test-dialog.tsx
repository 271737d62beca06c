import { useQuery } from '@tanstack/react-query';
import { LoaderCircle, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { answer, api, byId, refuseField } from '../api/client';
import { fetchAttempts, useEventTypeNames } from '../api/queries';
import { every, SOON_MS } from '../api/refresh';
import type { Attempt, Endpoint } from '../api/types';
import { useAction } from '../api/use-action';
import { AttemptAnswer, AttemptOutcome } from '../deliveries/attempt';
import { ReadResult } from '../pull/read-result';
import { isJson } from '../text/json-text';
import { Banner } from '../ui/banner';
import { Field } from '../ui/field';
import { Suggestions } from '../ui/filters';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Loaded } from '../ui/states';

/** Joined as text, so that the data arrives as it was typed. */
function requestText(form: Filled): string {
  const [type, data] = ['type', 'data'].map((name) => form.text(name).trim());
  if (data && !isJson(data)) refuseField('data', 'must be valid JSON');
  return `{${[type && `"type":${JSON.stringify(type)}`, data && `"data":${data}`].filter(Boolean).join(',')}}`;
}

export function TestDialog({ endpoint, onClose }: { endpoint: Endpoint; onClose: () => void }): ReactNode {
  const isPulled = endpoint.destination === 'pull';
  const Result = isPulled ? ReadResult : TestResult;
  const types = useEventTypeNames();
  const send = useAction({
    mutationFn: async (form: Filled) => {
      const text = requestText(form);
      return answer(
        api.POST('/v1/endpoints/{id}/test', { ...byId(endpoint.id), body: {}, bodySerializer: () => text }),
      );
    },
  });

  return (
    <FormDialog
      title="Send a test event"
      button={{ children: send.data ? 'Send again' : 'Send', icon: Send }}
      action={send}
      onClose={onClose}
      closeLabel="Close"
    >
      {isPulled ? (
        <p className="muted">
          This endpoint’s reader gets it among its events, marked <code>"test": true</code>.
        </p>
      ) : (
        <p className="muted">
          It goes to this endpoint alone, once, with the header <code>surehook-test: true</code>, and does not count
          against its health.
        </p>
      )}
      {endpoint.payload === 'raw' && (
        <Banner tone="warn" title="This endpoint gets the data alone">
          With both fields empty it gets a harmless ping. With a type or data, only that header tells the test from a
          real event.
        </Banner>
      )}
      <Field label="Event type">
        <input name="type" list="test-types" autoComplete="off" placeholder="Optional" />
      </Field>
      <Suggestions id="test-types" of={types} />
      <Field label="Data" hint="Any JSON. Left empty, it is the catalog’s example for the type.">
        <textarea name="data" className="mono" rows={3} spellCheck={false} />
      </Field>
      <div aria-live="polite">{send.data && <Result deliveryId={send.data.delivery_id} />}</div>
    </FormDialog>
  );
}

function TestResult({ deliveryId }: { deliveryId: string }): ReactNode {
  const attempts = useQuery({
    queryKey: ['test', deliveryId],
    queryFn: () => fetchAttempts(deliveryId),
    refetchInterval: every((made?: Attempt[]) => (made?.length ? 0 : SOON_MS)),
  });
  return (
    <Loaded query={attempts}>
      {([attempt]) => (
        <div className="card card-body stack tight">
          <div className="row spread">
            {attempt ? (
              <AttemptOutcome attempt={attempt} />
            ) : (
              <span className="row muted">
                <LoaderCircle className="spin" /> Waiting for your server’s answer
              </span>
            )}
            <Link to={`/deliveries/${deliveryId}`}>View the delivery</Link>
          </div>
          {attempt && <AttemptAnswer attempt={attempt} />}
        </div>
      )}
    </Loaded>
  );
}
