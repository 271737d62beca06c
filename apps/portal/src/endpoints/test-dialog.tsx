import { useMutation, useQuery } from '@tanstack/react-query';
import { LoaderCircle, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { answer, api, byId, fieldError } from '../api/client';
import { fetchAttempts, useEventTypeNames } from '../api/queries';
import type { Endpoint } from '../api/types';
import { AttemptAnswer, AttemptOutcome } from '../deliveries/attempt';
import { isJson } from '../text/json-text';
import { Refusal } from '../ui/banner';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';
import { Suggestions } from '../ui/filters';
import { Loaded } from '../ui/states';

/** Joined as text, so that the data arrives as it was typed. */
function requestText(form: FormData): string {
  const [type, data] = ['type', 'data'].map((name) => String(form.get(name)).trim());
  if (data && !isJson(data)) throw new Error('The data is not valid JSON.');
  return `{${[type && `"type":${JSON.stringify(type)}`, data && `"data":${data}`].filter(Boolean).join(',')}}`;
}

export function TestDialog({ endpoint, onClose }: { endpoint: Endpoint; onClose: () => void }): ReactNode {
  const types = useEventTypeNames();
  const send = useMutation({
    mutationFn: async (form: FormData) => {
      const text = requestText(form);
      return answer(
        api.POST('/v1/endpoints/{id}/test', { ...byId(endpoint.id), body: {}, bodySerializer: () => text }),
      );
    },
  });
  const typeError = fieldError(send.error, 'type');

  return (
    <Dialog
      title="Send a test event"
      action={{ children: send.data ? 'Send again' : 'Send', icon: Send, busy: send.isPending }}
      onSubmit={send.mutate}
      onClose={onClose}
      closeLabel="Close"
    >
      <p className="muted">It goes to this endpoint alone, once, and does not count against its health.</p>
      <Field label="Event type" error={typeError}>
        <input name="type" list="test-types" autoComplete="off" placeholder="Optional" />
      </Field>
      <Suggestions id="test-types" of={types} />
      <Field label="Data" hint="Any JSON. Left empty, it is the catalog’s example for the type.">
        <textarea name="data" className="mono" rows={3} spellCheck={false} />
      </Field>
      {!typeError && <Refusal error={send.error} />}
      <div aria-live="polite">{send.data && <TestResult deliveryId={send.data.delivery_id} />}</div>
    </Dialog>
  );
}

function TestResult({ deliveryId }: { deliveryId: string }): ReactNode {
  const attempts = useQuery({
    queryKey: ['test', deliveryId],
    queryFn: () => fetchAttempts(deliveryId),
    refetchInterval: ({ state }) => (state.data?.length ? false : 400),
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
