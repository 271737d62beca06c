import { useMutation } from '@tanstack/react-query';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import { Banner, Refusal } from '../ui/banner';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import { Field, Options } from '../ui/field';
import { Time } from '../ui/time';

export function PortalLinkDialog({ tenantId, onClose }: { tenantId: string; onClose: () => void }): ReactNode {
  const make = useMutation({
    mutationFn: (form: FormData) => {
      const body = { lifetime: String(form.get('lifetime')), read_only: form.has('read_only') };
      return answer(api.POST('/v1/tenants/{id}/portal-links', { ...byId(tenantId), body }));
    },
  });
  const link = make.data;
  return (
    <Dialog
      title={`Portal link for ${tenantId}`}
      action={{ children: 'Make a link', busy: make.isPending }}
      onSubmit={make.mutate}
      onClose={onClose}
      closeLabel="Close"
    >
      <Field label="Valid for">
        <select name="lifetime">
          <Options of={{ '1h': '1 hour', '24h': '24 hours' }} />
        </select>
      </Field>
      <label className="row">
        <input type="checkbox" name="read_only" /> Read only, with no secrets
      </label>
      {link && (
        <Banner
          tone="good"
          title="The link is ready"
          action={
            <div className="row">
              <CopyButton text={link.url}>Copy</CopyButton>
              <a className="button" href={link.url} target="_blank" rel="noreferrer">
                <ExternalLink /> Open
              </a>
            </div>
          }
        >
          Whoever has it acts as this tenant until <Time at={link.expires_at} />.
        </Banner>
      )}
      <Refusal error={make.error} />
    </Dialog>
  );
}
