import { ExternalLink, Link2Off } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { answer, api, byId } from '../api/client';
import { useAction } from '../api/use-action';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Field, Options, TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Time } from '../ui/time';
import { EndLinks } from './end-links';

export function PortalLinkDialog({ tenantId, onClose }: { tenantId: string; onClose: () => void }): ReactNode {
  const [ending, setEnding] = useState(false);
  const make = useAction({
    mutationFn: (form: Filled) => {
      // The row may be older than the tenant's erasure, which a link must not undo.
      const body = {
        lifetime: form.text('lifetime'),
        read_only: form.isTicked('read_only'),
        actor: form.text('actor').trim() || undefined,
        create_tenant: false,
      };
      return answer(api.POST('/v1/tenants/{id}/portal-links', { ...byId(tenantId), body }));
    },
  });
  if (ending) return <EndLinks tenantId={tenantId} onClose={onClose} />;
  const link = make.data;
  const readOnly = make.variables?.isTicked('read_only');
  return (
    <FormDialog
      title={`Portal link for ${tenantId}`}
      button={{ children: 'Make a link' }}
      action={make}
      onClose={onClose}
      closeLabel="Close"
    >
      {/* A link that was made for other choices must not stand beside these. */}
      <div className="stack" onChange={() => make.reset()}>
        <TextField name="actor" label="Who gets it" hint="Optional. A name or an address, for the record." />
        <Field label="Valid for">
          <select name="lifetime">
            <Options of={{ '1h': '1 hour', '24h': '24 hours' }} />
          </select>
        </Field>
        <label className="row">
          <input type="checkbox" name="read_only" /> Read only, with no secrets
        </label>
      </div>
      {link && (
        <>
          <Banner tone="good" title={`The link is ready: ${readOnly ? 'read only' : 'full access'}`}>
            Whoever has it {readOnly ? 'sees this tenant’s webhooks' : 'acts as this tenant'} until{' '}
            <Time at={link.expires_at} />.
          </Banner>
          <Field label="Link">
            <input className="mono" readOnly value={link.url} onFocus={(event) => event.target.select()} />
          </Field>
          <div className="row">
            <CopyButton text={link.url}>Copy</CopyButton>
            <a className="button" href={link.url} target="_blank" rel="noreferrer">
              <ExternalLink /> Open
            </a>
          </div>
        </>
      )}
      <div className="row">
        <Button variant="quiet" icon={Link2Off} onClick={() => setEnding(true)}>
          End all links…
        </Button>
      </div>
    </FormDialog>
  );
}
