import type { ReactNode } from 'react';
import type { ActivityEntry } from '../api/types';
import { Properties } from '../ui/card';
import { Dialog } from '../ui/dialog';
import { Time } from '../ui/time';

/** `event_type.created` reads "Event type created". */
export function titleOf({ action }: ActivityEntry): string {
  return action.charAt(0).toUpperCase() + action.slice(1).replace(/[._]/g, ' ');
}

function Value({ of }: { of: unknown }): ReactNode {
  if (of === null) return <span className="muted">None</span>;
  return <code className="remark">{typeof of === 'string' ? of : JSON.stringify(of)}</code>;
}

export function EntryDialog({ entry, onClose }: { entry: ActivityEntry; onClose: () => void }): ReactNode {
  const changes = Object.entries(entry.changes);
  return (
    <Dialog title={titleOf(entry)} onClose={onClose} closeLabel="Close">
      <Properties
        of={{
          When: <Time at={entry.at} />,
          Actor: entry.actor === entry.role ? entry.actor : `${entry.actor} (${entry.role})`,
          From: entry.ip,
          'Forwarded for': entry.forwarded_for,
          Action: <code>{entry.action}</code>,
          Tenant: entry.tenant_id,
          Endpoint: entry.endpoint_id && <code>{entry.endpoint_id}</code>,
          On: entry.target_id && <code>{entry.target_id}</code>,
        }}
      />
      {changes.length > 0 && (
        <table className="changes" aria-label="Changes">
          <thead>
            <tr>
              <th>Field</th>
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody>
            {changes.map(([field, { before, after }]) => (
              <tr key={field}>
                <td>{field}</td>
                <td>
                  <Value of={before} />
                </td>
                <td>
                  <Value of={after} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  );
}
