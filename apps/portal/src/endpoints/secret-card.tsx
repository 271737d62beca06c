import { useQuery } from '@tanstack/react-query';
import { Eye, EyeOff, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { answer, api, byId } from '../api/client';
import { every, LIVE_MS } from '../api/refresh';
import type { EndpointSecret } from '../api/types';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Confirm } from '../ui/confirm';
import { CopyButton } from '../ui/copy-button';
import { Loaded } from '../ui/states';
import { Time } from '../ui/time';
import { RotateDialog } from './rotate-dialog';

const HOUR_MS = 3_600_000;

/** When the card is next out of date by itself: once the old secret has stopped signing. */
function msUntil(expiry?: string | null): number {
  return expiry ? Math.min(Math.max(Date.parse(expiry) - Date.now(), LIVE_MS), HOUR_MS) : 0;
}

/** The secret is read again when its endpoint has changed, so that it does not cross the network every few seconds. */
export function SecretCard({ id, changedAt }: { id: string; changedAt: string }): ReactNode {
  const [open, setOpen] = useState<'rotate' | 'revoke'>();
  const close = (): void => setOpen(undefined);
  const secrets = useQuery({
    queryKey: ['secret', id, changedAt],
    queryFn: () => answer(api.GET('/v1/endpoints/{id}/secret', byId(id))),
    gcTime: 0,
    placeholderData: (previous, query) => (query?.queryKey[1] === id ? previous : undefined),
    refetchInterval: every((data?: EndpointSecret) => (data ? msUntil(data.previous_expires_at) : LIVE_MS)),
  });
  const revoke = useAction({
    mutationFn: () => api.DELETE('/v1/endpoints/{id}/previous-secret', byId(id)),
    onSuccess: close,
  });
  const rotate = (
    <Button variant="quiet" icon={RefreshCw} onClick={() => setOpen('rotate')}>
      Rotate
    </Button>
  );

  return (
    <Card title="Signing secret" actions={rotate}>
      <Loaded query={secrets}>
        {({ secret, standard_secret, previous_expires_at }) => (
          <div className="card-body stack">
            <p className="muted">
              Your server uses it to <Link to="/verify">verify each webhook</Link>. Keep it private.
            </p>
            <Secret name="the secret" value={secret} />
            {standard_secret !== secret && (
              <>
                <p className="muted">The same secret, as Standard Webhooks libraries take it:</p>
                <Secret name="the Standard Webhooks secret" value={standard_secret} />
              </>
            )}
            {previous_expires_at && (
              <div className="row spread">
                <p className="muted">
                  The old secret also signs until <Time at={previous_expires_at} />.
                </p>
                <Button onClick={() => setOpen('revoke')}>Revoke it now</Button>
              </div>
            )}
          </div>
        )}
      </Loaded>
      {open === 'rotate' && secrets.data && <RotateDialog id={id} secrets={secrets.data} onClose={close} />}
      {open === 'revoke' && (
        <Confirm title="Revoke the old secret?" label="Revoke" danger mutation={revoke} onClose={close}>
          A server that still verifies with it will refuse every webhook.
        </Confirm>
      )}
    </Card>
  );
}

function Secret({ name, value }: { name: string; value: string }): ReactNode {
  const [shown, setShown] = useState(false);
  return (
    <div className="secret">
      <code>{shown ? value : '•'.repeat(28)}</code>
      <Button
        variant="quiet"
        icon={shown ? EyeOff : Eye}
        label={`${shown ? 'Hide' : 'Reveal'} ${name}`}
        onClick={() => setShown(!shown)}
      />
      <CopyButton variant="quiet" label={`Copy ${name}`} text={value} />
    </div>
  );
}
