import type { ReactNode } from 'react';
import type { Endpoint } from '../../api/types';
import { Field, Options } from '../../ui/field';

const SIGNINGS = { hmac: 'A shared secret (HMAC-SHA256)', ed25519: 'A public key (Ed25519)' };

export function SigningField({ signing }: { signing?: Endpoint['signing'] }): ReactNode {
  return (
    <Field label="Verify with" hint="With a public key, your server holds nothing that could forge a webhook.">
      <select name="signing" defaultValue={signing}>
        <Options of={SIGNINGS} />
      </select>
    </Field>
  );
}
