import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Endpoint } from '../api/types';
import { Button } from '../ui/button';
import { ReplayDialog } from './replay-dialog';

/** For those who may replay an endpoint but not change it, and so get no menu. */
export function ReplayButton({ endpoint: { id, url } }: { endpoint: Endpoint }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={RotateCw} onClick={() => setOpen(true)}>
        Replay since…
      </Button>
      {isOpen && <ReplayDialog endpoints={{ [id]: url }} onClose={() => setOpen(false)} />}
    </>
  );
}
