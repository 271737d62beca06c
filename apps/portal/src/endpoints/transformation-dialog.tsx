import { type ReactNode, useState } from 'react';
import { api, byId } from '../api/client';
import type { Endpoint } from '../api/types';
import { useAction } from '../api/use-action';
import { Field, Options } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Loaded } from '../ui/states';
import { useRecentEvents } from './recent-events';
import { TransformationPreview } from './transformation-preview';
import { STARTS } from './transformation-starts';

const START_LABELS = Object.fromEntries(Object.entries(STARTS).map(([name, source]) => [source, name]));

export function TransformationDialog({ endpoint, onClose }: { endpoint: Endpoint; onClose: () => void }): ReactNode {
  const [saved] = useState(endpoint.transformation ?? '');
  const [source, setSource] = useState(saved);
  const recent = useRecentEvents(endpoint.tenant_id);
  const save = useAction<void, Filled>({
    mutationFn: async () => {
      const body = { transformation: source.trim() ? source : null };
      if (source !== saved) await api.PATCH('/v1/endpoints/{id}', { ...byId(endpoint.id), body });
    },
    onSuccess: onClose,
  });
  function edit({ target }: { target: { value: string } }): void {
    setSource(target.value);
    save.reset();
  }

  return (
    <FormDialog title="Transform webhooks" button={{ children: 'Save' }} action={save} onClose={onClose}>
      <Field label="Start from" hint="It replaces the code below.">
        <select value={Object.hasOwn(START_LABELS, source) ? source : ''} onChange={edit}>
          <option value="" disabled>
            Choose an example
          </option>
          <Options of={START_LABELS} />
        </select>
      </Field>
      <Field
        label="Code"
        hint="JavaScript that defines handler(webhook) and returns it. Left empty, nothing is changed."
      >
        <textarea name="transformation" className="mono" rows={10} spellCheck={false} value={source} onChange={edit} />
      </Field>
      <Loaded query={recent}>
        {(events) => <TransformationPreview endpointId={endpoint.id} events={events} source={source} />}
      </Loaded>
    </FormDialog>
  );
}
