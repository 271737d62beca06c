import { type ReactNode, useId } from 'react';

export function Card({
  title,
  actions,
  children,
}: {
  title?: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={title && id}>
      {title && (
        <div className="card-header">
          <h2 id={id}>{title}</h2>
          <div className="row">{actions}</div>
        </div>
      )}
      {children}
    </section>
  );
}

/** Names and values. One with no value is left out. */
export function Properties({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="properties">
      {Object.entries(of).map(([name, value]) => value && [<dt key="name">{name}</dt>, <dd key="value">{value}</dd>])}
    </dl>
  );
}

export function Figures({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="figures">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
