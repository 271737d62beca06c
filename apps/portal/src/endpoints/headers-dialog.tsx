import type { components } from '#surehook/sdk';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, byId, refuseField } from '../api/client';
import { NO_REFRESH } from '../api/refresh';
import { useAction } from '../api/use-action';
import { TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Loaded } from '../ui/states';

type Changes = NonNullable<components['schemas']['HeaderChanges']['headers']>;

/** A header that gets a new value stays as readable, or as hidden, as it was. */
function changesIn(form: Filled, saved: Record<string, string | null>): Changes {
  const changes: Changes = {};
  for (const [name, before] of Object.entries(saved)) {
    const value = form.text(`headers.${name}`).trim();
    if (form.isTicked(`remove.${name}`)) changes[name] = null;
    else if (value !== (before ?? '').trim()) changes[name] = { value, readable: before !== null };
  }
  const [name, value] = [form.text('name').trim(), form.text('value').trim()];
  if (name) changes[name] = { value, readable: form.isTicked('readable') };
  else if (value) refuseField('name', 'give the new header a name');
  return changes;
}

export function HeadersDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  // Each read of a value is an entry in the activity log, so it is read once for each opening.
  const saved = useQuery({
    queryKey: ['headers', id],
    queryFn: () => answer(api.GET('/v1/endpoints/{id}/headers', byId(id))),
    gcTime: 0,
    staleTime: 'static',
    ...NO_REFRESH,
  });
  const save = useAction({
    mutationFn: async (form: Filled) => {
      const body = { headers: changesIn(form, saved.data?.headers ?? {}) };
      await api.PATCH('/v1/endpoints/{id}/headers', { ...byId(id), body });
    },
    onSuccess: onClose,
  });

  return (
    <FormDialog title="Extra headers" button={{ children: 'Save' }} action={save} onClose={onClose}>
      <Loaded query={saved}>
        {({ headers }) => (
          <>
            {Object.entries(headers).map(([name, value]) => (
              <div key={name} className="field">
                <TextField
                  name={`headers.${name}`}
                  label={name}
                  initial={value}
                  placeholder={value === null ? 'Hidden. Type to replace it' : undefined}
                  spellCheck={false}
                />
                <label className="row small">
                  <input type="checkbox" name={`remove.${name}`} aria-label={`Remove ${name}`} /> Remove
                </label>
              </div>
            ))}
            <div className="field-pair">
              <TextField name="name" label="New header" placeholder="X-Api-Key" spellCheck={false} />
              <TextField name="value" label="Its value" spellCheck={false} />
            </div>
            <label className="row">
              <input type="checkbox" name="readable" /> It is no secret, so show it here again
            </label>
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
