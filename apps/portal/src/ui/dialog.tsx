import { type FormEvent, type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Button, type ButtonProps } from './button';

interface DialogProps {
  title: string;
  onClose: () => void;
  /** The button that submits the dialog's fields. */
  action?: ButtonProps;
  onSubmit?: (fields: FormData) => void;
  closeLabel?: string;
  children: ReactNode;
}

/** Open while it is mounted. The browser's own dialog traps the focus and needs no inline style. */
export function Dialog({ title, onClose, action, onSubmit, closeLabel = 'Cancel', children }: DialogProps): ReactNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Closing it, not just removing it, gives the focus back to what opened it.
    return () => element.close();
  }, []);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    onSubmit?.(new FormData(event.currentTarget));
  }

  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <form onSubmit={submit}>
        <div className="dialog-body stack">
          <h2 id={id}>{title}</h2>
          {children}
        </div>
        <div className="dialog-footer row">
          <Button onClick={onClose}>{closeLabel}</Button>
          {action && <Button type="submit" variant="primary" {...action} />}
        </div>
      </form>
    </dialog>
  );
}
