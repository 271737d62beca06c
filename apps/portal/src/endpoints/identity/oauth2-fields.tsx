import type { ReactNode } from 'react';
import { TextField } from '../../ui/field';
import type { Filled } from '../../ui/form-dialog';
import { filledIn } from '../destinations/destination-form';
import { SecretFold } from './secret-fold';

export function OAuth2Fields({ isSaved }: { isSaved: boolean }): ReactNode {
  return (
    <SecretFold
      title="OAuth2"
      about={
        isSaved
          ? 'Credentials are saved, and are not shown. Give all of them again to replace them, or to move the URL to another host.'
          : 'For a server that wants a bearer token, fetched with client credentials.'
      }
      removal={isSaved ? { name: 'remove_oauth2', label: 'Stop using OAuth2' } : undefined}
    >
      <TextField name="auth.token_url" label="Token address" placeholder="https://login.example.com/oauth/token" />
      <div className="field-pair">
        <TextField name="auth.client_id" label="Client id" />
        <TextField name="auth.client_secret" label="Client secret" type="password" autoComplete="new-password" />
      </div>
      <div className="field-pair">
        <TextField name="auth.scope" label="Scope" placeholder="None" />
        <TextField name="auth.audience" label="Audience" placeholder="None" />
      </div>
    </SecretFold>
  );
}

export function oauth2Changes(form: Filled): object {
  const given = filledIn(form, 'auth', ['token_url', 'client_id', 'client_secret', 'scope', 'audience']);
  if (given) return { auth: { type: 'oauth2', ...given } };
  return form.isTicked('remove_oauth2') ? { auth: null } : {};
}
