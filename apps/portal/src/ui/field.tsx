import { cloneElement, type ComponentProps, createContext, type ReactElement, type ReactNode, use, useId } from 'react';
import { fieldError } from '../api/client';

/** Why the form around a field was refused, if it was. */
export const RefusalContext = createContext<Error | null>(null);

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, hint, error: given, children }: FieldProps): ReactNode {
  const id = useId();
  const refusal = use(RefusalContext);
  const { name } = children.props;
  const error = given ?? (name === undefined ? undefined : fieldError(refusal, name));
  const note = error ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, {
        id,
        'aria-invalid': Boolean(error),
        'aria-describedby': note ? `${id}-note` : undefined,
      })}
      {note && (
        <p
          key={error}
          id={`${id}-note`}
          className="small toned"
          data-tone={error ? 'bad' : 'neutral'}
          role={error && 'alert'}
        >
          {note}
        </p>
      )}
    </div>
  );
}

interface TextFieldProps extends ComponentProps<'input'>, Pick<FieldProps, 'label' | 'hint'> {
  initial?: string | number | null;
}

export function TextField({ label, hint, initial, ...input }: TextFieldProps): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <input defaultValue={initial ?? ''} autoComplete="off" {...input} />
    </Field>
  );
}

/** An `<option>` for each value and its label. */
export function Options({ of }: { of: Record<string, string> }): ReactNode {
  return Object.entries(of).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
