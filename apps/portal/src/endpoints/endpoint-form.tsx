import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { answer, api, byId } from '../api/client';
import type { Endpoint } from '../api/types';
import { useAction } from '../api/use-action';
import { useSession } from '../shell/session';
import { writeList } from '../text/comma-list';
import { Field, Options, TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { BatchFields } from './batch-fields';
import { addressChanges, AddressFields } from './destinations/address-fields';
import { changedFields, PULL_FIELDS } from './endpoint-fields';
import { EventTypesField } from './event-types-field';
import { oauth2Changes, OAuth2Fields } from './identity/oauth2-fields';
import { SigningField } from './identity/signing-field';
import { tlsChanges, TlsFields } from './identity/tls-fields';
import { MovingFields } from './moving-fields';
import { OrderingField } from './ordering-field';

export const PAYLOADS = { full: 'The whole event', thin: 'The event without its data', raw: 'The data alone' };

/** Adds an endpoint, or edits the one given. */
export function EndpointForm({ endpoint: live, onClose }: { endpoint?: Endpoint; onClose: () => void }): ReactNode {
  const [endpoint] = useState(live);
  const [chosen, choose] = useState<Endpoint['destination']>();
  const destination = chosen ?? endpoint?.destination ?? 'http';
  const isPulled = destination === 'pull';
  const { isAdmin, tenantId } = useSession();
  const navigate = useNavigate();
  const save = useAction({
    mutationFn: async (form: Filled) => {
      // The API checks the values, and its complaints are shown by their fields.
      // A field that went away with the choice of `pull` would pass for one that was emptied.
      const isChanged = (...names: string[]): boolean =>
        form.isChanged(...names.filter((name) => !isPulled || PULL_FIELDS.includes(name)));
      const body = {
        ...changedFields({ ...form, isChanged }),
        ...addressChanges(form, endpoint),
        ...oauth2Changes(form),
        ...tlsChanges(form, endpoint?.tls),
      };
      if (endpoint) return answer(api.PATCH('/v1/endpoints/{id}', { ...byId(endpoint.id), body }));
      const tenant_id = isAdmin ? form.text('tenant_id').trim() : undefined;
      return answer(api.POST('/v1/endpoints', { body: { ...body, tenant_id } }));
    },
    onSuccess: ({ id }) => (endpoint ? onClose() : navigate(`/endpoints/${id}`)),
  });

  return (
    <FormDialog
      title={endpoint ? 'Edit endpoint' : 'Add an endpoint'}
      button={{ children: endpoint ? 'Save' : 'Add endpoint' }}
      action={save}
      onClose={onClose}
    >
      {isAdmin && !endpoint && <TextField name="tenant_id" label="Tenant id" initial={tenantId} required />}
      <AddressFields endpoint={endpoint} chosen={chosen} choose={choose} />
      <Field label="Description">
        <textarea name="description" rows={2} defaultValue={endpoint?.description ?? ''} />
      </Field>
      <EventTypesField types={endpoint?.event_types ?? []} />
      {!isPulled && (
        <TextField
          name="notify_emails"
          label="Alert e-mails"
          hint="They are told when the endpoint keeps failing or is disabled."
          initial={writeList(endpoint?.notify_emails ?? [])}
          type="email"
          multiple
        />
      )}
      <details>
        <summary>Advanced</summary>
        <div className="stack">
          <Routing endpoint={endpoint} />
          {!isPulled && (
            <>
              <Content endpoint={endpoint} />
              <Limits endpoint={endpoint} />
              <OrderingField ordering={endpoint?.ordering} />
              <BatchFields batch={endpoint?.batch} />
              <LegacySignature signature={endpoint?.legacy_signature} />
              {/* Later it is changed by a rotation, which asks how long the old key is to sign. */}
              {!endpoint && <SigningField />}
              {destination === 'http' && <OAuth2Fields isSaved={Boolean(endpoint?.auth)} />}
              <TlsFields isSaved={Boolean(endpoint?.tls)} />
            </>
          )}
          <MovingFields endpoint={endpoint} isPulled={isPulled} />
        </div>
      </details>
    </FormDialog>
  );
}

function Routing({ endpoint }: { endpoint?: Endpoint }): ReactNode {
  return (
    <>
      <TextField
        name="api_versions"
        label="API versions"
        hint="It gets only events of these versions. Separate them with commas."
        initial={writeList(endpoint?.api_versions ?? [])}
        placeholder="All versions"
      />
      <TextField
        name="channels"
        label="Channels"
        hint="It gets only events in one of these. Separate them with commas."
        initial={writeList(endpoint?.channels ?? [])}
        placeholder="All events"
      />
    </>
  );
}

function Content({ endpoint }: { endpoint?: Endpoint }): ReactNode {
  // The values of headers are never sent back, so that field starts empty.
  const headerNames = endpoint?.header_names.join(', ');
  return (
    <>
      <Field label="Body">
        <select name="payload" defaultValue={endpoint?.payload}>
          <Options of={PAYLOADS} />
        </select>
      </Field>
      <Field
        label="Extra headers"
        hint={headerNames ? `Now set: ${headerNames}. What you write here replaces them.` : 'One on each line.'}
      >
        <textarea name="headers" className="mono" rows={2} placeholder="X-Api-Key: value" spellCheck={false} />
      </Field>
      {headerNames && (
        <label className="row">
          <input type="checkbox" name="remove_headers" /> Remove the extra headers
        </label>
      )}
    </>
  );
}

function Limits({ endpoint }: { endpoint?: Endpoint }): ReactNode {
  return (
    <div className="field-pair">
      <TextField name="timeout" label="Timeout" hint="Such as 10s" initial={endpoint?.timeout} placeholder="Default" />
      <TextField
        name="max_concurrency"
        label="Concurrency"
        hint="Requests at once"
        initial={endpoint?.max_concurrency}
        type="number"
        step="any"
        placeholder="Default"
        required={Boolean(endpoint)}
      />
      <TextField
        name="rate_limit"
        label="Rate limit"
        hint="Requests a second"
        initial={endpoint?.rate_limit}
        type="number"
        step="any"
        placeholder="None"
      />
    </div>
  );
}

function LegacySignature({ signature }: { signature?: Endpoint['legacy_signature'] }): ReactNode {
  return (
    <>
      <TextField
        name="legacy_signature.header"
        label="Legacy signature header"
        hint="For a server that checks an HMAC-SHA256 of the body alone. Left empty, none is sent."
        initial={signature?.header}
        placeholder="None"
      />
      <div className="field-pair">
        <Field label="Its encoding">
          <select name="legacy_signature.encoding" defaultValue={signature?.encoding}>
            <Options of={{ hex: 'Hex', base64: 'Base64' }} />
          </select>
        </Field>
        <TextField
          name="legacy_signature.prefix"
          label="Its prefix"
          hint="Such as sha256="
          initial={signature?.prefix}
        />
      </div>
    </>
  );
}
