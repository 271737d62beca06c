import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams, useSearchParams } from 'react-router';
import { api, byId } from '../api/client';
import { useEventTypeNames } from '../api/queries';
import { useList } from '../api/use-list';
import { AttemptOutcome } from '../deliveries/attempt';
import { boundsOf, PeriodFilter } from '../deliveries/period-filter';
import { Card } from '../ui/card';
import { SelectFilter, TextFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { NoMatch, Notice } from '../ui/states';
import { RelativeTime } from '../ui/time';

const STATUSES = { '': 'Any outcome', succeeded: 'Succeeded', failed: 'Failed' };
const ANSWERS = { '': 'Any answer', '2xx': '2xx', '3xx': '3xx', '4xx': '4xx', '5xx': '5xx', none: 'No answer' };

const NONE = (
  <Notice icon={Send} title="No attempts yet">
    Each request to this endpoint appears here.
  </Notice>
);

export function AttemptsPage(): ReactNode {
  const id = useParams().id!;
  const [params] = useSearchParams();
  const { status, answer, type, period } = Object.fromEntries(params);
  const list = useList(['endpoint-attempts', id, params.toString()], (paging) => {
    const outcome = { status: status as 'failed' | undefined, status_class: answer as 'none' | undefined };
    const query = { ...paging, ...outcome, type, ...boundsOf(period) };
    return api.GET('/v1/endpoints/{id}/attempts', { params: { ...byId(id).params, query } });
  });

  return (
    <Page
      title="Attempts"
      summary="Each request to this endpoint, with the newest event first."
      back={{ to: `/endpoints/${id}`, label: 'Endpoint' }}
    >
      <div className="filters">
        <TextFilter name="type" label="Event type" suggestions={useEventTypeNames()} />
        <SelectFilter name="status" label="Outcome" of={STATUSES} />
        <SelectFilter name="answer" label="Answer" of={ANSWERS} />
        <PeriodFilter />
      </div>
      <Card>
        <ListTable
          label="Attempts"
          list={list}
          keyOf={(attempt) => attempt.id}
          empty={params.size > 0 ? <NoMatch /> : NONE}
          columns={[
            {
              title: 'Event',
              fluid: true,
              cell: ({ delivery_id, type, event_id }) => (
                <>
                  <Link className="row-link" to={`/deliveries/${delivery_id}`}>
                    {type}
                  </Link>
                  <div className="small muted">{event_id}</div>
                </>
              ),
            },
            { title: 'Answer', cell: (attempt) => <AttemptOutcome attempt={attempt} /> },
            { title: 'Attempt', from: 'tablet', end: true, cell: ({ number }) => number },
            { title: 'When', end: true, cell: ({ started_at }) => <RelativeTime at={started_at} /> },
          ]}
        />
      </Card>
    </Page>
  );
}
