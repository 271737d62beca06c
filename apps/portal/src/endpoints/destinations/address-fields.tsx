import type { ReactNode } from 'react';
import type { Endpoint } from '../../api/types';
import { Button } from '../../ui/button';
import { Field, Options, TextField } from '../../ui/field';
import type { Filled } from '../../ui/form-dialog';
import { FORMS } from './forms';

type Name = Endpoint['destination'];

const LABELS = Object.fromEntries(Object.entries(FORMS).map(([name, { label }]) => [name, label]));

interface AddressFieldsProps {
  endpoint?: Endpoint;
  chosen?: Name;
  choose: (name: Name) => void;
}

/** Where deliveries go. Most people have a web address, so the other destinations are offered only when asked for. */
export function AddressFields({ endpoint, chosen, choose }: AddressFieldsProps): ReactNode {
  const { url, Fields } = FORMS[chosen ?? endpoint?.destination ?? 'http'] ?? {};
  return (
    <>
      {chosen && (
        <Field label="Send to">
          <select name="destination" value={chosen} onChange={({ target }) => choose(target.value as Name)} autoFocus>
            <Options of={LABELS} />
          </select>
        </Field>
      )}
      {url && (
        <TextField
          name="url"
          label="URL"
          hint={endpoint?.has_credentials ? 'It has a user and password. If you change it, give them again.' : url.hint}
          initial={endpoint?.url}
          type="url"
          required
          placeholder={url.placeholder}
        />
      )}
      {!endpoint && !chosen && (
        <div>
          <Button variant="quiet" onClick={() => choose('http')}>
            Use a queue, a bucket or polling instead
          </Button>
        </div>
      )}
      {Fields && <Fields key={chosen} endpoint={endpoint} />}
    </>
  );
}

/** What the chosen destination's own fields change. */
export function addressChanges(form: Filled, endpoint?: Endpoint): object {
  const destination = (form.text('destination') || undefined) as Name | undefined;
  const { url, read } = FORMS[destination ?? endpoint?.destination ?? 'http'] ?? {};
  return { destination, ...(!url && { url: undefined }), ...read?.(form) };
}

/** For the endpoint's page, unless it is a plain webhook. */
export function destinationText({ destination, options }: Endpoint): string | false {
  const named = Object.values(options ?? {}).map((value) => `: ${value}`);
  return destination !== 'http' && destination !== 'pull' && `${FORMS[destination]?.label}${named.join('')}`;
}
