import { useMutation } from '@tanstack/react-query';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { answer, api, byId, fieldError } from '../api/client';
import { useEventTypeNames } from '../api/queries';
import type { Endpoint } from '../api/types';
import { useSession } from '../shell/session';
import { Refusal } from '../ui/banner';
import { Dialog } from '../ui/dialog';
import { Field, Options } from '../ui/field';
import { Suggestions } from '../ui/filters';
import { changedFields, type FieldName, initialText } from './endpoint-fields';

export const PAYLOADS = { full: 'The whole event', thin: 'The event without its data', raw: 'The data alone' };

const BASIC: FieldName[] = ['tenant_id', 'url', 'description', 'event_types', 'notify_emails'];

/** Adds an endpoint, or edits the one given. */
export function EndpointForm({ endpoint, onClose }: { endpoint?: Endpoint; onClose: () => void }): ReactNode {
  const { isAdmin, tenantId } = useSession();
  const navigate = useNavigate();
  const types = useEventTypeNames();
  const save = useMutation({
    mutationFn: async (form: FormData) => {
      // The API checks the values, and its complaints are shown by their fields.
      const body = changedFields(form, endpoint) as { url: string };
      return endpoint
        ? answer(api.PATCH('/v1/endpoints/{id}', { ...byId(endpoint.id), body }))
        : answer(api.POST('/v1/endpoints', { body }));
    },
    onSuccess: ({ id }) => (endpoint ? onClose() : navigate(`/endpoints/${id}`)),
  });

  function field(name: FieldName, label: string, hint?: string, props?: ComponentProps<'input'>): ReactElement {
    return (
      <Field label={label} hint={hint} error={fieldError(save.error, name)}>
        <input name={name} defaultValue={initialText(endpoint, name)} autoComplete="off" {...props} />
      </Field>
    );
  }
  const headerNames = endpoint?.header_names.join(', ');

  return (
    <Dialog
      title={endpoint ? 'Edit endpoint' : 'Add an endpoint'}
      action={{ children: endpoint ? 'Save' : 'Add endpoint', busy: save.isPending }}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      {isAdmin && !endpoint && field('tenant_id', 'Tenant id', undefined, { required: true, defaultValue: tenantId })}
      {field(
        'url',
        'URL',
        endpoint?.has_credentials ? 'It has a user and password. If you change it, give them again.' : undefined,
        { type: 'url', required: true, placeholder: 'https://example.com/webhooks' },
      )}
      {field('description', 'Description')}
      {field(
        'event_types',
        'Event types',
        'Separate them with commas. A pattern such as invoice.* takes a whole group.',
        { placeholder: 'All events', list: 'event-types' },
      )}
      <Suggestions id="event-types" of={types} />
      {field('notify_emails', 'Alert e-mails', 'They are told when the endpoint keeps failing or is disabled.', {
        type: 'email',
        multiple: true,
      })}
      <details onInvalidCapture={(event) => (event.currentTarget.open = true)}>
        <summary>Advanced</summary>
        <div className="stack">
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
          <div className="field-pair">
            {field('timeout', 'Timeout', 'Such as 10s', { placeholder: 'Default' })}
            {field('max_concurrency', 'Concurrency', 'Requests at once', {
              type: 'number',
              placeholder: 'Default',
              required: Boolean(endpoint),
            })}
            {field('rate_limit', 'Rate limit', 'Requests a second', {
              type: 'number',
              step: 'any',
              placeholder: 'None',
            })}
          </div>
        </div>
      </details>
      {!BASIC.some((name) => fieldError(save.error, name)) && <Refusal error={save.error} />}
    </Dialog>
  );
}
