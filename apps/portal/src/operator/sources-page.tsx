import type { ReactNode } from 'react';
import { api } from '../api/client';
import type { Source } from '../api/types';
import { useList } from '../api/use-list';
import { bytes, counted } from '../text/quantities';
import { Badge, type Look } from '../ui/badge';
import { Banner } from '../ui/banner';
import { Card } from '../ui/card';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { RelativeTime } from '../ui/time';

const KINDS: Record<Source['kind'], string> = {
  event_store: 'Accepted events',
  outbox: 'Outbox',
  topic: 'Kafka topic',
};

const STATES: Record<Source['state'], Look> = {
  starting: { tone: 'accent', label: 'Starting' },
  running: { tone: 'good', label: 'Running' },
  failing: { tone: 'bad', label: 'Failing' },
  stopped: { tone: 'warn', label: 'Stopped' },
  abandoned: { tone: 'warn', label: 'Abandoned' },
};

function lagOf({ lag, lag_unit }: Source): string {
  if (lag === null) return '–';
  return lag_unit === 'bytes' ? bytes(lag) : counted(lag, lag_unit.slice(0, -1), lag_unit);
}

const keyOf = ({ kind, name }: Source): string => `${kind} ${name}`;

export function SourcesPage(): ReactNode {
  const list = useList(['sources'], () => api.GET('/v1/sources'));
  const faulty = list.data?.filter(({ error }) => error);
  return (
    <Page title="Sources" summary="Where events come from, and how far behind each is.">
      {faulty?.map((source) => (
        <Banner key={keyOf(source)} tone={STATES[source.state].tone} title={`${source.name} is ${source.state}`}>
          {source.error!.split('\n').map((fault) => (
            <p key={fault}>{fault}</p>
          ))}
        </Banner>
      ))}
      <Card>
        <ListTable
          label="Sources"
          list={list}
          keyOf={keyOf}
          empty={null}
          columns={[
            { title: 'Source', fluid: true, cell: (source) => <Name {...source} /> },
            { title: 'State', cell: ({ state }) => <Badge {...STATES[state]} /> },
            { title: 'Lag', end: true, cell: lagOf },
            {
              title: 'WAL kept',
              end: true,
              from: 'tablet',
              cell: ({ retained_wal_bytes: kept }) => (kept === null ? '–' : bytes(kept)),
            },
          ]}
        />
      </Card>
    </Page>
  );
}

/** The tenant is written as JSON, so that a stray space or quote in it shows. */
function Unmatched({ count, last }: Source['unmatched']): ReactNode {
  return (
    <div className="small remark">
      {counted(count, 'event')} matched no endpoint in the last 24 hours.
      {last && (
        <>
          {' '}
          The last was <code>{last.type}</code> for <code>{JSON.stringify(last.tenant_id)}</code>,{' '}
          <RelativeTime at={last.accepted_at} />.
        </>
      )}
    </div>
  );
}

function Name({ name, kind, mode, slot_lost_at, unmatched }: Source): ReactNode {
  return (
    <>
      <strong>{name}</strong>
      <div className="small muted">
        {KINDS[kind]}
        {mode && (mode === 'cdc' ? ', by CDC' : ', by polling')}
        {slot_lost_at && (
          <>
            {' '}
            · slot lost <RelativeTime at={slot_lost_at} />
          </>
        )}
      </div>
      {unmatched.count > 0 && <Unmatched {...unmatched} />}
    </>
  );
}
