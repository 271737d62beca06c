import { useQuery } from '@tanstack/react-query';
import { BookOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useList } from '../api/use-list';
import { useSession } from '../shell/session';
import { memberText } from '../text/json-text';
import { Card } from '../ui/card';
import { useFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { Segments } from '../ui/segments';
import { Loaded, Notice } from '../ui/states';
import { AddEventType, EventTypeActions } from './catalog-actions';
import { EventShape } from './event-shape';
import { fetchEventType } from './event-type-form';

const NONE = (
  <Notice icon={BookOpen} title="The catalog is empty">
    No event types have been described yet. Endpoints still receive events.
  </Notice>
);

export function CatalogPage(): ReactNode {
  const { isAdmin } = useSession();
  const list = useList(['event-types'], (query) => api.GET('/v1/event-types', { params: { query } }));
  const [chosen = list.data?.[0]?.type, choose] = useFilter('type');
  const entry = ({ type, description }: { type: string; description: string | null }): ReactNode => (
    <>
      <button className="row-link" aria-current={type === chosen} onClick={() => choose(type)}>
        {type}
      </button>
      <div className="small muted">{description}</div>
    </>
  );
  return (
    <Page
      title="Event catalog"
      summary="The events that an endpoint can subscribe to, and the data that each carries."
      actions={isAdmin && <AddEventType />}
    >
      <div className="columns catalog">
        <Card>
          <ListTable
            label="Event types"
            list={list}
            keyOf={({ type }) => type}
            empty={NONE}
            columns={[{ title: 'Event type', fluid: true, cell: entry }]}
          />
        </Card>
        {chosen && <EventType type={chosen} />}
      </div>
    </Page>
  );
}

function EventType({ type }: { type: string }): ReactNode {
  const [part, setPart] = useState<'Example' | 'Schema'>('Example');
  const { isAdmin } = useSession();
  const query = useQuery({ queryKey: ['event-type', type], queryFn: () => fetchEventType(type) });
  return (
    <Card
      title={type}
      actions={
        <>
          <Segments label="Part" choices={['Example', 'Schema']} value={part} onChange={setPart} />
          {isAdmin && query.data && <EventTypeActions key={type} type={type} text={query.data} />}
        </>
      }
    >
      <Loaded query={query}>
        {(text) => {
          const { description } = JSON.parse(text);
          return (
            <>
              {description && <p className="card-body">{description}</p>}
              <EventShape type={type} part={part} text={memberText(text, part.toLowerCase())!} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
