import { Download, History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import { answer, api } from '../api/client';
import type { ActivityEntry } from '../api/types';
import { useAction } from '../api/use-action';
import { useList } from '../api/use-list';
import { EndpointFilter } from '../deliveries/endpoint-filter';
import { boundsOf, PeriodFilter } from '../deliveries/period-filter';
import { EndpointName } from '../endpoints/endpoint-name';
import { useSession } from '../shell/session';
import { Refusal } from '../ui/banner';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { download } from '../ui/download';
import { TextFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { NoMatch, Notice } from '../ui/states';
import { RelativeTime } from '../ui/time';
import { EntryDialog, titleOf } from './entry-dialog';

/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

const NONE = (
  <Notice icon={History} title="No activity yet">
    Each change, and each time that somebody sees a secret, is listed here.
  </Notice>
);

export function ActivityPage(): ReactNode {
  const { isOperator, tenantId } = useSession();
  const [params] = useSearchParams();
  const [opened, setOpened] = useState<ActivityEntry>();
  const { endpoint, actor, action, period } = Object.fromEntries(params);
  const filters = (): object => ({ tenant_id: tenantId, endpoint_id: endpoint, actor, action, ...boundsOf(period) });

  const list = useList(['activity', params.toString()], (paging) =>
    api.GET('/v1/activity', { params: { query: { ...paging, ...filters() } } }),
  );
  const exportAll = useAction({
    mutationFn: () => answer(api.GET('/v1/activity/export', { params: { query: filters() }, parseAs: 'blob' })),
    onSuccess: (csv) => download('activity.csv', BYTE_ORDER_MARK, csv),
  });
  const listed = (field: 'actor' | 'action'): string[] => [...new Set(list.data?.map((entry) => entry[field]))].sort();

  const what = (entry: ActivityEntry): ReactNode => (
    <>
      <button className="row-link" onClick={() => setOpened(entry)}>
        {titleOf(entry)}
      </button>
      <div className="small muted">by {entry.actor}</div>
    </>
  );
  const exportButton = (
    <Button icon={Download} busy={exportAll.isPending} onClick={() => exportAll.mutate()}>
      Export CSV
    </Button>
  );
  return (
    <Page title="Activity" summary="Who changed what, and who saw a secret." actions={exportButton}>
      <Refusal error={exportAll.error} />
      <div className="filters">
        <EndpointFilter />
        <TextFilter name="actor" label="Actor" suggestions={listed('actor')} />
        <TextFilter name="action" label="Action" suggestions={listed('action')} />
        <PeriodFilter />
      </div>
      <Card>
        <ListTable
          label="Activity"
          list={list}
          keyOf={({ id }) => id}
          empty={params.size > 0 ? <NoMatch /> : NONE}
          columns={[
            { title: 'What', fluid: true, cell: what },
            { title: 'On', fluid: true, from: 'tablet', cell: target },
            isOperator && { title: 'Tenant', from: 'desktop', cell: (entry) => entry.tenant_id ?? '–' },
            { title: 'When', end: true, cell: ({ at }) => <RelativeTime at={at} /> },
          ]}
        />
      </Card>
      {opened && <EntryDialog entry={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}

function target({ endpoint_id, target_id, changes }: ActivityEntry): ReactNode {
  return (
    <>
      <div>{endpoint_id ? <EndpointName id={endpoint_id} /> : (target_id ?? '–')}</div>
      <div className="small muted">{Object.keys(changes).join(', ')}</div>
    </>
  );
}
