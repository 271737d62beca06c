import type { ReactNode } from 'react';
import type { Endpoint } from '../api/types';
import { Field, Options, TextField } from '../ui/field';

/** What an endpoint brings along from another sender. */
export function MovingFields({ endpoint, isPulled }: { endpoint?: Endpoint; isPulled: boolean }): ReactNode {
  return (
    <>
      {!isPulled && (
        <Field label="Svix headers" hint="For a server that reads svix-id, svix-timestamp and svix-signature.">
          <select name="header_prefix" defaultValue={endpoint?.header_prefix ?? ''}>
            <Options of={{ '': 'Not sent', svix: 'Sent too' }} />
          </select>
        </Field>
      )}
      <TextField
        name="uid"
        label="Your own id"
        hint="No other of your endpoints may have the same."
        initial={endpoint?.uid}
        placeholder="None"
      />
      {!endpoint && !isPulled && (
        <Field label="Begin as" hint="Paused, its deliveries wait. Disabled, they become dead letters.">
          <select name="status">
            <Options of={{ enabled: 'Enabled', paused: 'Paused', disabled: 'Disabled' }} />
          </select>
        </Field>
      )}
    </>
  );
}
