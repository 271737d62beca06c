import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Remembered, useRemembered } from '../remembered';
import { settings } from '../settings';
import { Card, Properties } from '../ui/card';
import { Source } from '../ui/code';
import { CopyButton } from '../ui/copy-button';
import { Page } from '../ui/page';
import { Segments } from '../ui/segments';
import keyGo from './snippets/ed25519/verify.go?raw';
import keyNode from './snippets/ed25519/verify.mjs?raw';
import keyPython from './snippets/ed25519/verify.py?raw';
import keyJava from './snippets/ed25519/Webhooks.java?raw';
import go from './snippets/verify.go?raw';
import node from './snippets/verify.mjs?raw';
import python from './snippets/verify.py?raw';
import java from './snippets/Webhooks.java?raw';

const SNIPPETS: Record<string, string> = { 'Node.js': node, Python: python, Go: go, Java: java };
const KEY_SNIPPETS: typeof SNIPPETS = { 'Node.js': keyNode, Python: keyPython, Go: keyGo, Java: keyJava };
const chosenLanguage = new Remembered('localStorage', 'surehook.language');

export function VerifyPage(): ReactNode {
  const language = useRemembered(chosenLanguage) ?? 'Node.js';
  const [params, setParams] = useSearchParams();
  const withKey = params.get('with') === 'public-key';
  const snippet = withKey ? (KEY_SNIPPETS[language] ?? keyNode) : (SNIPPETS[language] ?? node);
  return (
    <Page title="Verify webhooks" summary={`Check that a request comes from ${settings.name} before you act on it.`}>
      <Card
        title="Check the signature"
        actions={
          <>
            <Segments
              label="Verify with"
              choices={['Secret', 'Public key']}
              value={withKey ? 'Public key' : 'Secret'}
              onChange={(choice) => setParams(choice === 'Secret' ? {} : { with: 'public-key' }, { replace: true })}
            />
            <Segments label="Language" choices={Object.keys(SNIPPETS)} value={language} onChange={chosenLanguage.set} />
            <CopyButton variant="quiet" label="Copy the code" text={snippet} />
          </>
        }
      >
        <Source text={snippet} />
        <p className="card-body muted">
          {withKey ? (
            <>
              The public key is on the page of an endpoint that signs with Ed25519. This is the <code>v1a</code>{' '}
              signature of Standard Webhooks.
            </>
          ) : (
            <>
              The secret is on your endpoint’s page. In any other language, a Standard Webhooks library does the same
              with the form of it that starts with <code>whsec_</code>.
            </>
          )}
        </p>
      </Card>
      <div className="columns">
        <Card title="Handle the event">
          <div className="card-body">
            <ol className="rules">
              <li>
                <strong>Answer fast.</strong> Store the event, answer with any 2xx, and do the work later. Any other
                answer, or none in time, is a failure and is retried.
              </li>
              <li>
                <strong>Expect repeats.</strong> An event can arrive more than once, always with the same id. Keep the
                ids that you have handled.
              </li>
              <li>
                <strong>Expect any order.</strong> Where an event has a subject version, skip it if you have seen a
                later one for that subject.
              </li>
            </ol>
          </div>
        </Card>
        <Card title="Headers">
          <div className="card-body">
            <Properties
              of={{
                'webhook-id': 'The event’s id, the same on every attempt',
                'webhook-timestamp': 'When this attempt was signed, in Unix seconds',
                'webhook-signature': `${withKey ? 'An Ed25519 signature' : 'HMAC-SHA256'} of the id, the timestamp and the body`,
                [settings.signatureHeader]:
                  !withKey && 'A second signature, in the form that Stripe’s libraries verify',
                'surehook-attempt': 'The attempt’s number, from 1',
                'surehook-test': 'Only on a test event, whose data is made up: do not act on it',
              }}
            />
          </div>
        </Card>
      </div>
    </Page>
  );
}
