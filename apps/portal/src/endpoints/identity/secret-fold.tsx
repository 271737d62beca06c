import type { ReactNode } from 'react';

interface SecretFoldProps {
  title: string;
  about: string;
  /** Given once something is saved: the checkbox that removes it. */
  removal?: { name: string; label: string };
  children: ReactNode;
}

/** A folded part of the form, for fields that are never shown again. */
export function SecretFold({ title, about, removal, children }: SecretFoldProps): ReactNode {
  return (
    <details>
      <summary>{title}</summary>
      <div className="stack">
        <p className="small muted">{about}</p>
        {children}
        {removal && (
          <label className="row">
            <input type="checkbox" name={removal.name} /> {removal.label}
          </label>
        )}
      </div>
    </details>
  );
}
