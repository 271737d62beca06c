import { useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { answer, api } from '../api/client';
import { NO_REFRESH } from '../api/refresh';
import type { Audit } from '../api/types';
import { count, counted } from '../text/quantities';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { Card, Figures } from '../ui/card';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { Time } from '../ui/time';

export function AuditPage(): ReactNode {
  // It reads every delivery, so it runs only when asked.
  const audit = useQuery({
    queryKey: ['audit'],
    queryFn: () => answer(api.GET('/v1/audit')),
    ...NO_REFRESH,
    retry: false,
  });
  const again = (
    <Button icon={RefreshCw} busy={audit.isFetching} onClick={() => audit.refetch()}>
      Run again
    </Button>
  );
  return (
    <Page title="Audit" summary="Every delivery that is owed, and what became of it." actions={again}>
      <Loaded query={audit}>
        {(result) => (
          <>
            <Verdict {...result} />
            <Card
              title="Deliveries"
              actions={
                <span className="small muted">
                  As of <Time at={new Date(audit.dataUpdatedAt).toISOString()} />
                </span>
              }
            >
              <div className="card-body">
                <Figures
                  of={{
                    Owed: count(result.owed),
                    Succeeded: count(result.succeeded),
                    Pending: count(result.pending),
                    Dead: count(result.dead),
                    Cancelled: count(result.cancelled),
                    Missing: count(result.missing),
                  }}
                />
              </div>
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Verdict({ missing, undecided, waiting_for }: Audit): ReactNode {
  if (missing > 0) {
    return (
      <Banner tone="bad" title={`${counted(missing, 'delivery is', 'deliveries are')} missing`}>
        Repair sends them again by itself. To do it now, run <code>surehook audit --repair</code>.
      </Banner>
    );
  }
  if (undecided > 0) {
    return (
      <Banner tone="warn" title={`${counted(undecided, 'delivery', 'deliveries')} could not be judged yet`}>
        None is known to be missing. The audit was waiting for {waiting_for}.
      </Banner>
    );
  }
  return (
    <Banner tone="good" title="Nothing is missing">
      Each delivery has succeeded, is on its way, can be replayed or was cancelled.
    </Banner>
  );
}
