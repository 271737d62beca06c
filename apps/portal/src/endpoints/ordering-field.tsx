import type { ReactNode } from 'react';
import type { Endpoint } from '../api/types';
import { Field, Options } from '../ui/field';

export const ORDERINGS: Record<Endpoint['ordering'], string> = {
  none: 'Any order',
  subject: 'In order for each subject',
  endpoint: 'All events in order',
};

export function OrderingField({ ordering }: { ordering?: Endpoint['ordering'] }): ReactNode {
  return (
    <Field label="Order" hint="In order, an event that keeps failing holds back those that come after it.">
      <select name="ordering" defaultValue={ordering}>
        <Options of={ORDERINGS} />
      </select>
    </Field>
  );
}
