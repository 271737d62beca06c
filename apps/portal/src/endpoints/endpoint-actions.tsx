import { Braces, Code, Funnel, List, Pause, Pencil, RotateCw, Send, Trash } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { api, byId } from '../api/client';
import type { Endpoint } from '../api/types';
import { useAction } from '../api/use-action';
import { ReplayDialog } from '../replays/replay-dialog';
import { Button } from '../ui/button';
import { Confirm } from '../ui/confirm';
import { Menu } from '../ui/menu';
import { EndpointForm } from './endpoint-form';
import { FilterDialog } from './filter-dialog';
import { HeadersDialog } from './headers-dialog';
import { MetadataDialog } from './metadata-dialog';
import { TestDialog } from './test-dialog';
import { TransformationDialog } from './transformation-dialog';

export function EndpointActions({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { id, url, status } = endpoint;
  const navigate = useNavigate();
  const [open, setOpen] = useState<
    'test' | 'edit' | 'filter' | 'transform' | 'headers' | 'metadata' | 'replay' | 'pause' | 'delete'
  >();
  const close = (): void => setOpen(undefined);
  const pause = useAction({ mutationFn: () => api.POST('/v1/endpoints/{id}/pause', byId(id)), onSuccess: close });
  const remove = useAction({
    mutationFn: () => api.DELETE('/v1/endpoints/{id}', byId(id)),
    onSuccess: () => navigate('/endpoints'),
  });
  const isPulled = endpoint.destination === 'pull';
  const ofSending = [
    { label: 'Transform webhooks…', icon: Code, run: () => setOpen('transform') },
    { label: 'Extra headers…', icon: List, run: () => setOpen('headers') },
    { label: 'Replay since…', icon: RotateCw, run: () => setOpen('replay') },
    ...(status === 'enabled' ? [{ label: 'Pause', icon: Pause, run: () => setOpen('pause') }] : []),
  ];

  return (
    <>
      <Button icon={Pencil} onClick={() => setOpen('edit')}>
        Edit
      </Button>
      <Button variant="primary" icon={Send} onClick={() => setOpen('test')}>
        Send a test
      </Button>
      <Menu
        items={[
          { label: 'Filter events…', icon: Funnel, run: () => setOpen('filter') },
          ...(isPulled ? [] : ofSending),
          { label: 'Metadata…', icon: Braces, run: () => setOpen('metadata') },
          { label: 'Delete', icon: Trash, tone: 'bad', run: () => setOpen('delete') },
        ]}
      />
      {open === 'edit' && <EndpointForm endpoint={endpoint} onClose={close} />}
      {open === 'filter' && <FilterDialog endpoint={endpoint} onClose={close} />}
      {open === 'transform' && <TransformationDialog endpoint={endpoint} onClose={close} />}
      {open === 'headers' && <HeadersDialog id={id} onClose={close} />}
      {open === 'metadata' && <MetadataDialog endpoint={endpoint} onClose={close} />}
      {open === 'test' && <TestDialog endpoint={endpoint} onClose={close} />}
      {open === 'replay' && <ReplayDialog endpoints={{ [id]: url }} onClose={close} />}
      {open === 'pause' && (
        <Confirm title="Pause this endpoint?" label="Pause" mutation={pause} onClose={close}>
          Deliveries wait until you resume it. Any that wait too long become dead letters, which you can replay.
        </Confirm>
      )}
      {open === 'delete' && (
        <Confirm title="Delete this endpoint?" label="Delete" danger mutation={remove} onClose={close}>
          {isPulled ? 'Its keys stop working' : `Nothing more is sent to ${url}`}, and its pending deliveries are
          cancelled. This cannot be undone.
        </Confirm>
      )}
    </>
  );
}
