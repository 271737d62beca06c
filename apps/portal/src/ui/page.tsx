import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { settings } from '../settings';
import { currentPlace } from '../shell/address';

interface PageProps {
  title: string;
  badge?: ReactNode;
  summary?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, badge, summary, back, actions, children }: PageProps): ReactNode {
  return (
    <div className="stack">
      <title>{`${title} · ${settings.name}`}</title>
      <div className="page-header">
        <div className="page-title">
          {back && (
            <Link className="back" to={{ pathname: back.to, search: currentPlace().filters[back.to] }}>
              <ChevronLeft />
              {back.label}
            </Link>
          )}
          <div className="row">
            <h1>{title}</h1>
            {badge}
          </div>
          {summary && <p className="muted">{summary}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
