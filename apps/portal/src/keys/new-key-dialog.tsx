import type { ReactNode } from 'react';
import { CopyButton } from '../ui/copy-button';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';

export function NewKeyDialog({ text, onClose }: { text: string; onClose: () => void }): ReactNode {
  return (
    <Dialog title="Copy the key now" onClose={onClose} closeLabel="Done">
      <Field label="Key" hint="It is shown this once. Only its hash is kept.">
        <input className="mono" readOnly value={text} onFocus={(event) => event.target.select()} />
      </Field>
      <div className="row">
        <CopyButton text={text}>Copy</CopyButton>
      </div>
    </Dialog>
  );
}
