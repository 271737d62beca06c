import type { ReactNode } from 'react';
import type { Endpoint } from '../../api/types';
import { Field, Options, TextField } from '../../ui/field';
import { type DestinationForm, filledIn } from './destination-form';

const MECHANISMS = { plain: 'PLAIN', 'scram-sha-256': 'SCRAM-SHA-256', 'scram-sha-512': 'SCRAM-SHA-512' };

function Fields({ endpoint }: { endpoint?: Endpoint }): ReactNode {
  const hint = endpoint?.auth ? 'Leave both empty to keep the saved login.' : 'Leave both empty for no login.';
  return (
    <>
      <div className="field-pair">
        <TextField name="auth.username" label="SASL user" hint={hint} />
        <TextField name="auth.password" label="SASL password" type="password" autoComplete="new-password" />
      </div>
      <Field label="SASL mechanism">
        <select name="auth.mechanism">
          <Options of={MECHANISMS} />
        </select>
      </Field>
      {endpoint?.auth && (
        <label className="row">
          <input type="checkbox" name="remove_auth" /> Remove the saved login
        </label>
      )}
    </>
  );
}

export const kafka: DestinationForm = {
  label: 'A Kafka topic',
  url: { placeholder: 'kafkas://broker.example.com:9093/events', hint: 'Any one broker, and then the topic.' },
  Fields,
  read(form) {
    const login = filledIn(form, 'auth', ['username', 'password']);
    // A mechanism alone is sent too, so that the API says what is missing.
    if (login || form.text('auth.mechanism') !== 'plain') {
      return { auth: { type: 'sasl', mechanism: form.text('auth.mechanism'), ...login } };
    }
    return form.isTicked('remove_auth') ? { auth: null } : {};
  },
};
