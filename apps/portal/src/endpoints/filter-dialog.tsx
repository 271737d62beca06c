import { type ReactNode, useState } from 'react';
import { api, byId, refuseField } from '../api/client';
import type { Endpoint } from '../api/types';
import { useAction } from '../api/use-action';
import { Field } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Loaded } from '../ui/states';
import { FilterMatches } from './filter-matches';
import { filterFault, filterJson, useFieldText } from './filter-text';

export function FilterDialog({ endpoint, onClose }: { endpoint: Endpoint; onClose: () => void }): ReactNode {
  const saved = useFieldText(useState(endpoint)[0], 'filter');
  const [typed, setTyped] = useState<string>();
  const save = useAction<void, Filled>({
    mutationFn: async () => {
      if (typed === undefined) return;
      const fault = filterFault(typed);
      if (fault) refuseField('filter', fault);
      const body = `{"filter":${filterJson(typed)}}`;
      await api.PATCH('/v1/endpoints/{id}', { ...byId(endpoint.id), body: {}, bodySerializer: () => body });
    },
    onSuccess: onClose,
  });

  return (
    <FormDialog title="Filter events" button={{ children: 'Save' }} action={save} onClose={onClose}>
      <Loaded query={saved}>
        {(text) => (
          <>
            <Field label="Filter" hint={HINT}>
              <textarea
                name="filter"
                className="mono"
                rows={6}
                spellCheck={false}
                placeholder={'{"data": {"amount": {"$gt": 10000}}}'}
                value={typed ?? text}
                onChange={({ target }) => {
                  setTyped(target.value);
                  save.reset();
                }}
              />
            </Field>
            <FilterMatches endpoint={endpoint} text={typed ?? text} />
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

const HINT =
  'A JSON pattern over the event’s type, subject and data. Left empty, it takes every event. Operators: ' +
  '$eq $neq $gt $gte $lt $lte $in $nin $startsWith $endsWith $exist $or $and $not.';
