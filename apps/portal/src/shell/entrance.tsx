import type { FormEvent, ReactNode } from 'react';
import { token } from '../api/token';
import { useRemembered } from '../remembered';
import { isFramed, settings } from '../settings';
import { Refusal } from '../ui/banner';
import { Button } from '../ui/button';
import { Field } from '../ui/field';
import { Brand } from './brand';
import { signOnState, startSignOn, UNDER_WAY } from './sign-on';

function Entrance({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="entrance">
      <title>{`${title} · ${settings.name}`}</title>
      <div className="card stack">
        <Brand />
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

export function SignIn({ error }: { error?: string }): ReactNode {
  const signOn = useRemembered(signOnState);
  if (signOn === UNDER_WAY) return <Entrance title="Signing in…">{null}</Entrance>;
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    signOnState.set(null);
    token.set(String(new FormData(event.currentTarget).get('key')).trim());
  }
  return (
    <Entrance title="Sign in">
      <p className="muted">Open your webhook settings in {settings.name} to get a link to this portal, or use a key.</p>
      <Refusal error={signOn === null ? null : new Error(signOn)} />
      {settings.hasSignOn && (
        <Button variant="primary" onClick={startSignOn}>
          Use single sign-on
        </Button>
      )}
      <form className="stack" onSubmit={submit}>
        <Field label="Admin key or API key" hint="It is kept in this tab until you close it." error={error}>
          <input name="key" type="password" required pattern="[ -~]+" autoComplete="current-password" autoFocus />
        </Field>
        <Button type="submit" variant={settings.hasSignOn ? undefined : 'primary'}>
          Sign in
        </Button>
      </form>
    </Entrance>
  );
}

export function NeedsLink({ hasExpired }: { hasExpired?: boolean }): ReactNode {
  return (
    <Entrance title={hasExpired ? 'This link has expired' : 'This page needs a new link'}>
      <p className="muted">
        Links to this portal last a short time. Open your webhook settings in {settings.name} again to get a new one.
      </p>
      {!isFramed && <Button onClick={() => token.set(null)}>Sign in with a key</Button>}
    </Entrance>
  );
}
