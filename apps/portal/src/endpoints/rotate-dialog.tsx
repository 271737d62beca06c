import { type ReactNode, useState } from 'react';
import { api, byId } from '../api/client';
import type { Endpoint, EndpointSecret } from '../api/types';
import { useAction } from '../api/use-action';
import { Banner } from '../ui/banner';
import { Field, Options, TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Time } from '../ui/time';
import { SigningField } from './identity/signing-field';

const OVERLAPS = { '24h': 'For 24 hours', '1h': 'For 1 hour', '7d': 'For 7 days', '0s': 'Not at all: it has leaked' };

interface RotateDialogProps {
  endpoint: Endpoint;
  /** Given during an overlap. */
  secrets?: EndpointSecret;
  onClose: () => void;
}

export function RotateDialog({ endpoint, secrets, onClose }: RotateDialogProps): ReactNode {
  const [{ id, signing }] = useState(endpoint);
  const noun = signing === 'ed25519' ? 'key' : 'secret';
  const rotate = useAction({
    mutationFn: (form: Filled) =>
      api.POST('/v1/endpoints/{id}/rotate-secret', {
        ...byId(id),
        body: {
          overlap: form.text('overlap'),
          secret: form.text('secret') || undefined,
          signing: form.isChanged('signing') ? (form.text('signing') as Endpoint['signing']) : undefined,
        },
      }),
    onSuccess: onClose,
  });
  const { previous_secret, previous_expires_at } = secrets ?? {};
  return (
    <FormDialog title={`Rotate the ${noun}`} button={{ children: 'Rotate' }} action={rotate} onClose={onClose}>
      <p className="muted">Webhooks carry a signature from each {noun} for a while, so you can switch with no gap.</p>
      {previous_secret && (
        <Banner tone="warn" title={`The previous ${noun}, ending in ${previous_secret.slice(-6)}, will stop at once`}>
          The last rotation let it sign until <Time at={previous_expires_at!} />. A server that still verifies with it
          will refuse every webhook.
        </Banner>
      )}
      <Field label={`Keep signing with the old ${noun}`} hint={`That is the ${noun} that is current now.`}>
        <select name="overlap">
          <Options of={OVERLAPS} />
        </select>
      </Field>
      <details>
        <summary>Advanced</summary>
        <div className="stack">
          <SigningField signing={signing} />
          <TextField
            name="secret"
            label="Your own secret or private key"
            hint="A private key starts with whsk_. Left empty, a new one is made."
            type="password"
            autoComplete="new-password"
          />
        </div>
      </details>
    </FormDialog>
  );
}
