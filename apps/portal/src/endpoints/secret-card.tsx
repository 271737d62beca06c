import { queryOptions, useQuery, useQueryClient } from '@tanstack/react-query';
import { Eye, EyeOff, RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { answer, api, byId } from '../api/client';
import { every, LIVE_MS, NO_REFRESH } from '../api/refresh';
import type { Endpoint, SecretOverlap } from '../api/types';
import { useAction } from '../api/use-action';
import { Refusal } from '../ui/banner';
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

/**
 * Each read of the secret is an entry in the activity log. So it is read only when somebody asks for it, and while it
 * is shown, again when its endpoint has changed.
 */
export function SecretCard({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { id, updated_at: changedAt, public_key } = endpoint;
  const noun = public_key ? 'key' : 'secret';
  const [open, setOpen] = useState<'rotate' | 'revoke'>();
  const [shown, setShown] = useState(false);
  const close = (): void => setOpen(undefined);
  const client = useQueryClient();
  const overlap = useQuery({
    queryKey: ['overlap', id, changedAt],
    queryFn: () => answer(api.GET('/v1/endpoints/{id}/previous-secret', byId(id))),
    placeholderData: (previous, query) => (query?.queryKey[1] === id ? previous : undefined),
    refetchInterval: every((data?: SecretOverlap) => (data ? msUntil(data.expires_at) : LIVE_MS)),
  });
  const reading = queryOptions({
    queryKey: ['secret', id, changedAt],
    queryFn: () => answer(api.GET('/v1/endpoints/{id}/secret', byId(id))),
    gcTime: 0,
    // Not even an action makes it stale: a rotation changes `changedAt`.
    staleTime: 'static',
    ...NO_REFRESH,
  });
  // That dialog names the secret that a second rotation would end.
  const secrets = useQuery({ ...reading, enabled: shown || (open === 'rotate' && Boolean(overlap.data?.expires_at)) });
  const revealed = shown ? secrets.data : undefined;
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
    <Card title={public_key ? 'Public key' : 'Signing secret'} actions={rotate}>
      <Loaded query={overlap}>
        {({ expires_at }) => (
          <div className="card-body stack">
            {public_key ? (
              <PublicKey text={public_key} />
            ) : (
              <>
                <p className="muted">
                  Your server uses it to <Link to="/verify">verify each webhook</Link>. Keep it private.
                </p>
                <Refusal error={secrets.error} />
                <div className="secret">
                  <code>{revealed?.secret ?? '•'.repeat(28)}</code>
                  <Button
                    variant="quiet"
                    icon={shown ? EyeOff : Eye}
                    label={`${shown ? 'Hide' : 'Reveal'} the secret`}
                    onClick={() => setShown(!shown)}
                  />
                  <CopyButton
                    variant="quiet"
                    label="Copy the secret"
                    text={revealed?.secret ?? (async () => (await client.fetchQuery(reading)).secret)}
                  />
                </div>
                {revealed && revealed.standard_secret !== revealed.secret && (
                  <>
                    <p className="muted">The same secret, as Standard Webhooks libraries take it:</p>
                    <div className="secret">
                      <code>{revealed.standard_secret}</code>
                      <CopyButton
                        variant="quiet"
                        label="Copy the Standard Webhooks secret"
                        text={revealed.standard_secret}
                      />
                    </div>
                  </>
                )}
              </>
            )}
            {expires_at && (
              <div className="row spread">
                <p className="muted">
                  The old {noun} also signs until <Time at={expires_at} />.
                </p>
                <Button onClick={() => setOpen('revoke')}>Revoke it now</Button>
              </div>
            )}
          </div>
        )}
      </Loaded>
      {open === 'rotate' && (
        <RotateDialog
          endpoint={endpoint}
          secrets={overlap.data?.expires_at ? secrets.data : undefined}
          onClose={close}
        />
      )}
      {open === 'revoke' && (
        <Confirm title={`Revoke the old ${noun}?`} label="Revoke" danger mutation={revoke} onClose={close}>
          A server that still verifies with it will refuse every webhook.
        </Confirm>
      )}
    </Card>
  );
}

/** It is no secret, so it is shown at once. */
function PublicKey({ text }: { text: string }): ReactNode {
  return (
    <>
      <p className="muted">
        Your server uses it to <Link to="/verify?with=public-key">verify each webhook</Link>. Anyone may know it.
      </p>
      <div className="secret">
        <code>{text}</code>
        <CopyButton variant="quiet" label="Copy the public key" text={text} />
      </div>
    </>
  );
}
