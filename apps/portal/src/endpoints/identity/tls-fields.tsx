import type { ReactNode } from 'react';
import { refuseField } from '../../api/client';
import type { Endpoint } from '../../api/types';
import { Field } from '../../ui/field';
import type { Filled } from '../../ui/form-dialog';
import { filledIn } from '../destinations/destination-form';
import { SecretFold } from './secret-fold';

function PemField({ name, label, hint, kind }: Record<'name' | 'label' | 'hint' | 'kind', string>): ReactNode {
  const placeholder = `-----BEGIN ${kind}-----`;
  return (
    <Field label={label} hint={hint}>
      <textarea name={name} className="mono" rows={3} placeholder={placeholder} spellCheck={false} autoComplete="off" />
    </Field>
  );
}

export function TlsFields({ isSaved }: { isSaved: boolean }): ReactNode {
  return (
    <SecretFold
      title="Certificates"
      about={
        isSaved
          ? 'Certificates are saved, and are not shown. What you paste here replaces all of them.'
          : 'For a server that wants mutual TLS, or whose certificate comes from a private authority.'
      }
      removal={isSaved ? { name: 'remove_tls', label: 'Remove the saved certificates' } : undefined}
    >
      <PemField name="tls.cert" label="Client certificate" hint="With its chain, if it has one." kind="CERTIFICATE" />
      <PemField
        name="tls.key"
        label="Private key"
        hint="With no passphrase. It is never shown again."
        kind="PRIVATE KEY"
      />
      <PemField name="tls.ca" label="Your server’s CA" hint="Only if it is not a public one." kind="CERTIFICATE" />
    </SecretFold>
  );
}

/** The API replaces `tls` as a whole, so renewing one part must not drop the other by accident. */
export function tlsChanges(form: Filled, saved?: Endpoint['tls']): object {
  const tls = filledIn(form, 'tls', ['cert', 'key', 'ca']);
  if (form.isTicked('remove_tls')) return { tls: tls ?? null };
  if (!tls) return {};
  const again = 'paste it again to keep it, or tick “Remove the saved certificates”';
  if (saved?.expires_at && !tls.cert) refuseField('tls.cert', again);
  if (saved?.ca_expires_at && !tls.ca) refuseField('tls.ca', again);
  return { tls };
}
