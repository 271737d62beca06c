import { type ReactNode, useState } from 'react';
import { api, byId, refuseField } from '../api/client';
import type { Endpoint } from '../api/types';
import { useAction } from '../api/use-action';
import { Body } from '../ui/code';
import { Field } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Loaded } from '../ui/states';
import { filterFault, filterJson, useFieldText } from './filter-text';

export function SavedMetadata({ endpoint }: { endpoint: Endpoint }): ReactNode {
  return <Loaded query={useFieldText(endpoint, 'metadata')}>{(text) => <Body text={text} />}</Loaded>;
}

export function MetadataDialog({ endpoint, onClose }: { endpoint: Endpoint; onClose: () => void }): ReactNode {
  const saved = useFieldText(useState(endpoint)[0], 'metadata');
  const save = useAction({
    mutationFn: async (form: Filled) => {
      const typed = form.text('metadata');
      if (saved.data === undefined || typed === saved.data) return;
      const fault = filterFault(typed);
      if (fault) refuseField('metadata', fault);
      const body = `{"metadata":${filterJson(typed)}}`;
      await api.PATCH('/v1/endpoints/{id}', { ...byId(endpoint.id), body: {}, bodySerializer: () => body });
    },
    onSuccess: onClose,
  });

  return (
    <FormDialog title="Edit metadata" button={{ children: 'Save' }} action={save} onClose={onClose}>
      <Loaded query={saved}>
        {(text) => (
          <Field label="JSON object" hint="It is only kept, and never sent. Whoever can see the endpoint can read it.">
            <textarea
              name="metadata"
              className="mono"
              rows={6}
              spellCheck={false}
              placeholder={'{"team": "billing"}'}
              defaultValue={text}
            />
          </Field>
        )}
      </Loaded>
    </FormDialog>
  );
}
