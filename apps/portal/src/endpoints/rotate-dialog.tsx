import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import type { EndpointSecret } from '../api/types';
import { useAction } from '../api/use-action';
import { Banner } from '../ui/banner';
import { Field, Options } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Time } from '../ui/time';

const OVERLAPS = { '24h': 'For 24 hours', '1h': 'For 1 hour', '7d': 'For 7 days', '0s': 'Not at all: it has leaked' };

interface RotateDialogProps {
  id: string;
  /** Given during an overlap. */
  secrets?: EndpointSecret;
  onClose: () => void;
}

export function RotateDialog({ id, secrets, onClose }: RotateDialogProps): ReactNode {
  const rotate = useAction({
    mutationFn: (form: Filled) =>
      api.POST('/v1/endpoints/{id}/rotate-secret', { ...byId(id), body: { overlap: form.text('overlap') } }),
    onSuccess: onClose,
  });
  const { previous_secret, previous_expires_at } = secrets ?? {};
  return (
    <FormDialog title="Rotate the secret" button={{ children: 'Rotate' }} action={rotate} onClose={onClose}>
      <p className="muted">Webhooks carry a signature from each secret for a while, so you can switch with no gap.</p>
      {previous_secret && (
        <Banner tone="warn" title={`The previous secret, ending in ${previous_secret.slice(-6)}, will stop at once`}>
          The last rotation let it sign until <Time at={previous_expires_at!} />. A server that still verifies with it
          will refuse every webhook.
        </Banner>
      )}
      <Field label="Keep signing with the old secret" hint="That is the secret that is current now.">
        <select name="overlap">
          <Options of={OVERLAPS} />
        </select>
      </Field>
    </FormDialog>
  );
}
