import type { UseQueryResult } from '@tanstack/react-query';
import { CloudOff, type LucideIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasStatus } from '../api/client';
import type { Tone } from './badge';
import { Button } from './button';

interface NoticeProps {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}

/** Stands in for content that is empty or could not be had. */
export function Notice({ icon: Icon, title, tone = 'neutral', action, children }: NoticeProps): ReactNode {
  return (
    <div className="notice" data-tone={tone}>
      <Icon />
      <strong>{title}</strong>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export function NoMatch(): ReactNode {
  return (
    <Notice icon={SearchX} title="Nothing matches">
      Check the spelling, or widen the filters.
    </Notice>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, 'data' | 'error' | 'isFetching'> & { refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or why there is none. When a refresh fails, the old data stays and is marked as old. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const { data, error } = query;
  if (hasStatus(error, 404)) {
    return (
      <Notice icon={SearchX} title="Not found">
        It was deleted, is past its retention, or belongs to another account.
      </Notice>
    );
  }
  if (data !== undefined) {
    return (
      <>
        {error && (
          <p className="stale" role="alert">
            This may be out of date. {error.message}
          </p>
        )}
        {children(data)}
      </>
    );
  }
  if (!error) return <Loading />;
  const retry = (
    <Button busy={query.isFetching} onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <Notice icon={CloudOff} tone="bad" title="This could not be loaded" action={retry}>
        {error.message}
      </Notice>
    </div>
  );
}
