import { KeyRound, Plus, Trash } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import type { Key } from '../api/types';
import { useList } from '../api/use-list';
import { useSession } from '../shell/session';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { TextFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { NoMatch, Notice } from '../ui/states';
import { RelativeTime } from '../ui/time';
import { DeleteKey, nameOf } from './delete-key';
import { KeyForm } from './key-form';

const NONE = (
  <Notice icon={KeyRound} title="No keys yet">
    Give each backend and each person a key of their own, with no more rights than they need.
  </Notice>
);

const when = (at: string | null): ReactNode => (at ? <RelativeTime at={at} /> : 'Never');

export function KeysPage(): ReactNode {
  const { tenantId: tenant_id } = useSession();
  const [adding, setAdding] = useState(false);
  const [deleting, setDeleting] = useState<Key>();
  const list = useList(['keys', tenant_id], (paging) =>
    api.GET('/v1/keys', { params: { query: { ...paging, tenant_id } } }),
  );
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      Add key
    </Button>
  );
  return (
    <Page title="Keys" summary="Who can call the API, besides the admin key and portal links." actions={add}>
      <div className="filters">
        <TextFilter name="tenant" label="Tenant id" />
      </div>
      <Card>
        <ListTable
          label="Keys"
          list={list}
          keyOf={({ id }) => id}
          empty={tenant_id ? <NoMatch /> : NONE}
          columns={[
            { title: 'Key', fluid: true, cell: (key) => <Name of={key} /> },
            { title: 'Role', cell: ({ role }) => role },
            { title: 'Last used', end: true, from: 'tablet', cell: ({ last_used_at }) => when(last_used_at) },
            { title: 'Expires', end: true, from: 'tablet', cell: ({ expires_at }) => when(expires_at) },
            {
              title: 'Delete',
              end: true,
              cell: (key) => (
                <Button variant="quiet" icon={Trash} label={`Delete ${nameOf(key)}`} onClick={() => setDeleting(key)} />
              ),
            },
          ]}
        />
      </Card>
      {adding && <KeyForm onClose={() => setAdding(false)} />}
      {deleting && <DeleteKey of={deleting} onClose={() => setDeleting(undefined)} />}
    </Page>
  );
}

function Name({ of: key }: { of: Key }): ReactNode {
  const { expires_at, session, tenant_id, endpoint_id, description } = key;
  const hasExpired = expires_at !== null && new Date(expires_at) <= new Date();
  const about = [
    session && 'Single sign-on session',
    tenant_id ?? 'All tenants',
    endpoint_id && `Only ${endpoint_id}`,
    description,
  ];
  return (
    <>
      {hasExpired && <Badge tone="bad" label="Expired" />} {nameOf(key)}
      <div className="small muted">{about.filter(Boolean).join(' · ')}</div>
    </>
  );
}
