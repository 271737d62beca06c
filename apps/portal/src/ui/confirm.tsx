import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Refusal } from './banner';
import { Dialog } from './dialog';

interface ConfirmProps<Result> {
  title: string;
  label: string;
  danger?: boolean;
  mutation: UseMutationResult<Result, Error, void>;
  onClose: () => void;
  children: ReactNode;
}

export function Confirm<Result>({
  title,
  label,
  danger,
  mutation,
  onClose,
  children,
}: ConfirmProps<Result>): ReactNode {
  function close(): void {
    mutation.reset();
    onClose();
  }
  return (
    <Dialog
      title={title}
      action={{ children: label, variant: danger ? 'danger' : 'primary', busy: mutation.isPending }}
      onSubmit={() => mutation.mutate()}
      onClose={close}
      closeLabel="Go back"
    >
      <p className="muted">{children}</p>
      <Refusal error={mutation.error} />
    </Dialog>
  );
}
