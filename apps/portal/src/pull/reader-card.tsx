import type { ReactNode } from 'react';
import type { Endpoint } from '../api/types';
import { count, duration } from '../text/quantities';
import { Card, Figures } from '../ui/card';
import { Source } from '../ui/code';
import { CopyButton } from '../ui/copy-button';
import { RelativeTime, useNow } from '../ui/time';

/** The API stops counting here. */
const MOST_COUNTED = 100_000;

/** How far behind a pull endpoint's reader is, and how to read. */
export function ReaderCard({ endpoint: { url, health } }: { endpoint: Endpoint }): ReactNode {
  const { backlog, oldest_unread_at, last_read_at } = health;
  const command = `curl -H "Authorization: Bearer $KEY" '${url}&wait=30s'`;
  return (
    <Card title="Reader">
      <div className="card-body stack">
        <Figures
          of={{
            'Unread events': `${count(backlog)}${backlog >= MOST_COUNTED ? '+' : ''}`,
            'Behind by': oldest_unread_at ? <Age of={oldest_unread_at} /> : 'Up to date',
            'Last event read': last_read_at ? <RelativeTime at={last_read_at} /> : 'None yet',
          }}
        />
        <p className="muted">
          Nothing is sent to this endpoint. Your program fetches its events with one of its keys, and adds each answer’s{' '}
          <code>next_cursor</code> to the next request as <code>cursor</code>.
        </p>
      </div>
      <Source text={command} />
      <div className="card-footer row">
        <CopyButton text={command}>Copy as curl</CopyButton>
      </div>
    </Card>
  );
}

function Age({ of }: { of: string }): ReactNode {
  return duration(Math.max(1, Math.round((useNow(of) - Date.parse(of)) / 1000)) * 1000);
}
