import { Pencil, Plus, Trash } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/use-action';
import { Button } from '../ui/button';
import { Confirm } from '../ui/confirm';
import { useFilter } from '../ui/filters';
import { EventTypeForm } from './event-type-form';

export function AddEventType(): ReactNode {
  const [adding, setAdding] = useState(false);
  const [, choose] = useFilter('type');
  function show(type: string): void {
    setAdding(false);
    choose(type);
  }
  return (
    <>
      <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
        Add event type
      </Button>
      {adding && <EventTypeForm onSaved={show} onClose={() => setAdding(false)} />}
    </>
  );
}

export function EventTypeActions({ type, text }: { type: string; text: string }): ReactNode {
  const [open, setOpen] = useState<'edit' | 'delete'>();
  const close = (): void => setOpen(undefined);
  const [, choose] = useFilter('type');
  const remove = useAction({
    mutationFn: () => api.DELETE('/v1/event-types/{type}', { params: { path: { type } } }),
    onSuccess() {
      close();
      choose('');
    },
  });
  return (
    <>
      <Button variant="quiet" icon={Pencil} label="Edit" onClick={() => setOpen('edit')} />
      <Button variant="quiet" icon={Trash} label="Delete" onClick={() => setOpen('delete')} />
      {open === 'edit' && <EventTypeForm text={text} onSaved={close} onClose={close} />}
      {open === 'delete' && (
        <Confirm title={`Delete ${type}?`} label="Delete" danger mutation={remove} onClose={close}>
          It leaves the catalog of every tenant. Its events are still delivered, with no check of their schema.
        </Confirm>
      )}
    </>
  );
}
