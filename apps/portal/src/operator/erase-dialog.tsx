import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import { every, SOON_MS } from '../api/refresh';
import { useAction } from '../api/use-action';
import { readList } from '../text/comma-list';
import { count } from '../text/quantities';
import { Properties } from '../ui/card';
import { Confirm } from '../ui/confirm';
import { Dialog } from '../ui/dialog';
import { Field, Options, TextField } from '../ui/field';
import { type Filled, FormDialog } from '../ui/form-dialog';
import { Loaded } from '../ui/states';

const SELECTORS = { subject: 'Subject', tag: 'Tag', event_ids: 'Event ids, with commas between' };

/** Asks whom to erase, shows the count, and then follows the erasure to its receipt. */
export function EraseDialog({ tenantId, onClose }: { tenantId: string; onClose: () => void }): ReactNode {
  const dryRun = useAction({
    async mutationFn({ text }: Filled) {
      const value = text('value').trim();
      const body = { tenant_id: tenantId, [text('by')]: text('by') === 'event_ids' ? readList(value) : value };
      const { events } = await answer(api.POST('/v1/erasures', { body: { ...body, dry_run: true } }));
      return { body, value, events };
    },
  });
  const erase = useAction({ mutationFn: () => answer(api.POST('/v1/erasures', { body: dryRun.data!.body })) });

  if (erase.data) return <Receipt id={erase.data.id!} onClose={onClose} />;
  if (dryRun.data) {
    const { events, value } = dryRun.data;
    const title = `Erase ${count(events)} ${events === 1 ? 'event' : 'events'}?`;
    return (
      <Confirm title={title} label="Erase" danger mutation={erase} onClose={dryRun.reset}>
        This removes the data, subjects and tags of what {tenantId} has for <code>{value}</code>, with the receivers’
        answers and the rejected inputs. What has not been delivered is cancelled. It cannot be undone.
      </Confirm>
    );
  }
  return (
    <FormDialog
      title={`Erase a person of ${tenantId}`}
      button={{ children: 'Count' }}
      action={dryRun}
      onClose={onClose}
    >
      <Field label="Find their events by">
        <select name="by">
          <Options of={SELECTORS} />
        </select>
      </Field>
      <TextField name="value" label="Value" hint="You see the count before anything is erased." required />
    </FormDialog>
  );
}

function Receipt({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useQuery({
    queryKey: ['erasure', id],
    queryFn: () => answer(api.GET('/v1/erasures/{id}', byId(id))),
    refetchInterval: every(() => SOON_MS),
  });
  return (
    <Dialog title={query.data?.status === 'done' ? 'Erased' : 'Erasing…'} closeLabel="Close" onClose={onClose}>
      <Loaded query={query}>
        {({ events, rejected_inputs, kafka_copies_until }) => (
          <Properties
            of={{
              Receipt: <code>{id}</code>,
              Events: count(events),
              'Rejected inputs': count(rejected_inputs ?? 0),
              'In Kafka until': new Date(kafka_copies_until).toLocaleString(),
            }}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
