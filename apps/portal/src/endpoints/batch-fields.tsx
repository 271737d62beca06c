import type { ReactNode } from 'react';
import type { Endpoint } from '../api/types';
import { TextField } from '../ui/field';

export function BatchFields({ batch }: { batch?: Endpoint['batch'] }): ReactNode {
  return (
    <div className="field-pair">
      <TextField
        name="batch.max_events"
        label="Batch size"
        hint="Events in a request, up to 1,000"
        initial={batch?.max_events}
        type="number"
        step="any"
        placeholder="No batches"
      />
      <TextField
        name="batch.max_wait"
        label="Batch wait"
        hint="How long an event waits for others"
        initial={batch?.max_wait}
        placeholder="1s"
      />
    </div>
  );
}
