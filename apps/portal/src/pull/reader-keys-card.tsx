import { KeyRound, Plus, Trash } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import type { Key } from '../api/types';
import { useAction } from '../api/use-action';
import { useList } from '../api/use-list';
import { DeleteKey, nameOf } from '../keys/delete-key';
import { NewKeyDialog } from '../keys/new-key-dialog';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { ListTable } from '../ui/list-table';
import { Notice } from '../ui/states';
import { RelativeTime } from '../ui/time';

const NONE = (
  <Notice icon={KeyRound} title="No keys yet">
    A key reads this endpoint’s events, and can do nothing else.
  </Notice>
);

export function ReaderKeysCard({ endpointId: endpoint_id }: { endpointId: string }): ReactNode {
  const [adding, setAdding] = useState(false);
  const [deleting, setDeleting] = useState<Key>();
  const list = useList(['reader-keys', endpoint_id], (paging) =>
    api.GET('/v1/keys', { params: { query: { ...paging, endpoint_id } } }),
  );
  const add = (
    <Button variant="quiet" icon={Plus} onClick={() => setAdding(true)}>
      Add key
    </Button>
  );
  return (
    <Card title="Keys" actions={add}>
      <ListTable
        label="Keys of this endpoint"
        list={list}
        keyOf={({ id }) => id}
        empty={NONE}
        columns={[
          { title: 'Key', fluid: true, cell: nameOf },
          {
            title: 'Last used',
            end: true,
            cell: ({ last_used_at }) => (last_used_at ? <RelativeTime at={last_used_at} /> : 'Never'),
          },
          {
            title: 'Delete',
            end: true,
            cell: (key) => (
              <Button variant="quiet" icon={Trash} label={`Delete ${nameOf(key)}`} onClick={() => setDeleting(key)} />
            ),
          },
        ]}
      />
      {adding && <AddKey endpointId={endpoint_id} onClose={() => setAdding(false)} />}
      {deleting && <DeleteKey of={deleting} onClose={() => setDeleting(undefined)} />}
    </Card>
  );
}

function AddKey({ endpointId: endpoint_id, onClose }: { endpointId: string; onClose: () => void }): ReactNode {
  const make = useAction({
    mutationFn: (form: Filled) =>
      answer(api.POST('/v1/keys', { body: { role: 'read', endpoint_id, name: form.text('name').trim() } })),
  });
  if (make.data) return <NewKeyDialog text={make.data.key} onClose={onClose} />;
  return (
    <FormDialog title="Add a key" button={{ children: 'Add' }} action={make} onClose={onClose}>
      <TextField name="name" label="Name" hint="The program that will read the events." required />
    </FormDialog>
  );
}
