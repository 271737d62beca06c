import { type ReactNode, useEffect, useRef, useState } from 'react';
import { fieldError, fieldErrors } from '../api/client';
import type { Action } from '../api/use-action';
import { Refusal } from './banner';
import type { ButtonProps } from './button';
import { Dialog } from './dialog';
import { RefusalContext } from './field';

export interface Filled {
  text: (name: string) => string;
  isTicked: (name: string) => boolean;
  /** Whether the user has changed any of these fields since the dialog opened. An edit sends only those. */
  isChanged: (...names: string[]) => boolean;
}

interface FormDialogProps<Result> {
  title: string;
  button: ButtonProps;
  action: Action<Result, Filled>;
  onClose: () => void;
  closeLabel?: string;
  children: ReactNode;
}

/** A folded field can be neither seen nor focused. */
function unfold(field: Element): void {
  const fold = field.parentElement?.closest('details');
  fold?.setAttribute('open', '');
  if (fold) unfold(fold);
}

/**
 * The way to add or edit anything. Each `Field` is named as the API names it, and shows what the API says against it.
 * Give the fields their values from a copy that does not refresh, or another tab's change would pass for the user's.
 */
export function FormDialog<Result>({ button, action, children, ...dialog }: FormDialogProps<Result>): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const atOpening = useRef<FormData>(undefined);
  const [names, setNames] = useState<string[]>([]);
  const { error } = action;

  // Read from the fields themselves, since a browser tidies a value as it takes it in.
  useEffect(() => {
    atOpening.current = new FormData(body.current!.closest('form')!);
  }, []);

  useEffect(() => {
    const fault = body.current!.querySelector<HTMLElement>('[aria-invalid=true], [role=alert]');
    if (!fault) return;
    unfold(fault);
    fault.focus({ preventScroll: true });
    fault.scrollIntoView({ block: 'center' });
  }, [error]);

  function submit(form: FormData): void {
    setNames([...body.current!.querySelectorAll<HTMLInputElement>('.field [name]')].map(({ name }) => name));
    action.mutate({
      text: (name) => String(form.get(name) ?? ''),
      isTicked: (name) => form.has(name),
      isChanged: (...asked) => asked.some((name) => form.get(name) !== atOpening.current!.get(name)),
    });
  }

  const isAtFields =
    names.some((name) => fieldError(error, name)) &&
    fieldErrors(error).every(({ path }) => names.some((name) => `${path}.`.startsWith(`${name}.`)));
  return (
    <Dialog {...dialog} action={{ ...button, busy: action.isPending }} onSubmit={submit}>
      <div ref={body} className="stack" onInvalidCapture={(event) => unfold(event.target as Element)}>
        <RefusalContext value={error}>{children}</RefusalContext>
        {!isAtFields && <Refusal error={error} />}
      </div>
    </Dialog>
  );
}
