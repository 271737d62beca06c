import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Delivery } from '../api/types';
import type { List } from '../api/use-list';
import { EndpointName } from '../endpoints/endpoint-name';
import { useSession } from '../shell/session';
import { Badge } from '../ui/badge';
import { ListTable } from '../ui/list-table';
import { Notice } from '../ui/states';
import { RelativeTime } from '../ui/time';
import { DEAD_BECAUSE, DeliveryStatus } from './delivery-status';

const NONE = (
  <Notice icon={Send} title="No deliveries yet">
    Each event that is sent to an endpoint appears here, with its answer.
  </Notice>
);

interface DeliveryTableProps {
  list: List<Delivery>;
  empty?: ReactNode;
  ofOneEndpoint?: boolean;
  /** All are dead, so the reason says more than the status. */
  dead?: boolean;
}

export function DeliveryTable({ list, empty = NONE, ofOneEndpoint, dead }: DeliveryTableProps): ReactNode {
  const { isOperator } = useSession();
  return (
    <ListTable
      label={dead ? 'Dead letters' : 'Deliveries'}
      list={list}
      keyOf={({ id }) => id}
      empty={empty}
      columns={[
        !dead && { title: 'Status', cell: ({ status }) => <DeliveryStatus status={status} /> },
        { title: 'Event', fluid: true, cell: (delivery) => <Event delivery={delivery} /> },
        !ofOneEndpoint && {
          title: 'Endpoint',
          fluid: true,
          from: 'tablet',
          cell: ({ endpoint_id, tenant_id }) => (
            <>
              <EndpointName id={endpoint_id} />
              {isOperator && <div className="small muted">{tenant_id}</div>}
            </>
          ),
        },
        dead === true && { title: 'Reason', from: 'tablet', cell: ({ reason }) => reason && DEAD_BECAUSE[reason] },
        { title: 'Answer', from: 'tablet', cell: (delivery) => <LastAnswer delivery={delivery} /> },
        { title: 'Attempts', from: 'desktop', end: true, cell: ({ attempt_count }) => attempt_count },
        {
          title: 'When',
          end: true,
          cell: ({ accepted_at }) => (
            <span className="muted">
              <RelativeTime at={accepted_at} />
            </span>
          ),
        },
      ]}
    />
  );
}

function Event({ delivery: { id, type, test, subject, event_id } }: { delivery: Delivery }): ReactNode {
  return (
    <>
      <Link className="row-link" to={`/deliveries/${id}`}>
        {type}
      </Link>{' '}
      {test && <Badge tone="neutral" label="Test" />}
      <div className="small muted">{subject ? `${subject} · ${event_id}` : event_id}</div>
    </>
  );
}

function LastAnswer({ delivery: { last_status_code, last_error } }: { delivery: Delivery }): ReactNode {
  return (
    <span className="toned" data-tone={last_error ? 'bad' : 'neutral'}>
      {last_status_code ?? (last_error ? 'Failed' : '–')}
    </span>
  );
}
