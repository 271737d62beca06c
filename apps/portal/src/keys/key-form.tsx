import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import type { Key } from '../api/types';
import { useAction } from '../api/use-action';
import { useSession } from '../shell/session';
import { Field, Options, TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { NewKeyDialog } from './new-key-dialog';

const DAY_MS = 86_400_000;

const ROLES: Record<Key['role'], string> = {
  publish: 'publish: sends events',
  read: 'read: reads one tenant, with no secrets',
  tenant: 'tenant: manages one tenant',
  support: 'support: reads all tenants, replays, enables',
  admin: 'admin: does everything',
};

export function KeyForm({ onClose }: { onClose: () => void }): ReactNode {
  const { tenantId } = useSession();
  const [role, setRole] = useState<Key['role']>('publish');
  // Fixed, so that a second try after a lost answer is the same request, and makes no second key.
  const [openedAt] = useState(Date.now);
  const make = useAction({
    mutationFn: (form: Filled) => {
      const days = Number(form.text('days'));
      const body = {
        role,
        name: form.text('name').trim(),
        tenant_id: form.text('tenant_id').trim() || null,
        expires_at: days ? new Date(openedAt + days * DAY_MS).toISOString() : null,
      };
      return answer(api.POST('/v1/keys', { body }));
    },
  });
  if (make.data) return <NewKeyDialog text={make.data.key} onClose={onClose} />;
  return (
    <FormDialog title="Add a key" button={{ children: 'Add' }} action={make} onClose={onClose}>
      <TextField name="name" label="Name" hint="The backend or the person that will hold it." required />
      <Field label="Role">
        <select name="role" value={role} onChange={(event) => setRole(event.target.value as Key['role'])}>
          <Options of={ROLES} />
        </select>
      </Field>
      {role !== 'admin' && role !== 'support' && (
        <TextField
          name="tenant_id"
          label="Tenant id"
          hint={role === 'publish' && 'With none, it publishes for every tenant.'}
          initial={tenantId}
          required={role !== 'publish'}
        />
      )}
      <Field label="Expires">
        <select name="days" defaultValue="0">
          <Options of={{ 0: 'Never', 1: 'In a day', 30: 'In 30 days', 90: 'In 90 days', 365: 'In a year' }} />
        </select>
      </Field>
    </FormDialog>
  );
}
