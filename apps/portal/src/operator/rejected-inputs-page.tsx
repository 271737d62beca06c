import { useQuery } from '@tanstack/react-query';
import { CircleCheck, Download, RotateCw, Trash } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { answer, api, byId } from '../api/client';
import { NO_REFRESH } from '../api/refresh';
import type { RejectedInput } from '../api/types';
import { useAction } from '../api/use-action';
import { useList } from '../api/use-list';
import { useSession } from '../shell/session';
import { bytes } from '../text/quantities';
import { Refusal } from '../ui/banner';
import { Button } from '../ui/button';
import { Card, Properties } from '../ui/card';
import { Body } from '../ui/code';
import { Confirm } from '../ui/confirm';
import { Dialog } from '../ui/dialog';
import { download } from '../ui/download';
import { TextFilter, useFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { Loaded, NoMatch, Notice } from '../ui/states';
import { RelativeTime, Time } from '../ui/time';

const NONE = (
  <Notice icon={CircleCheck} tone="good" title="No rejected inputs">
    A record or outbox row that is no valid event is kept here until it is accepted, discarded or too old.
  </Notice>
);

function originOf({ origin: { outbox, row, topic, partition, offset } }: RejectedInput): string {
  return outbox ? `${outbox}, row ${row}` : `${topic}, partition ${partition}, offset ${offset}`;
}

export function RejectedInputsPage(): ReactNode {
  const { tenantId: tenant_id } = useSession();
  const [source] = useFilter('source');
  const [opened, setOpened] = useState<string>();
  const list = useList(['rejected-inputs', tenant_id, source], (paging) =>
    api.GET('/v1/rejected-inputs', { params: { query: { ...paging, tenant_id, source } } }),
  );
  const reason = (input: RejectedInput): ReactNode => (
    <>
      <button className="row-link" onClick={() => setOpened(input.id)}>
        {input.reason}
      </button>
      <div className="small muted">{originOf(input)}</div>
    </>
  );
  return (
    <Page title="Rejected inputs" summary="Kafka records and outbox rows that could not become events.">
      <div className="filters">
        <TextFilter name="source" label="Topic or outbox" />
        <TextFilter name="tenant" label="Tenant id" />
      </div>
      <Card>
        <ListTable
          label="Rejected inputs"
          list={list}
          keyOf={({ id }) => id}
          empty={(source ?? tenant_id) ? <NoMatch /> : NONE}
          columns={[
            { title: 'Reason', fluid: true, cell: reason },
            { title: 'Tenant', from: 'tablet', cell: (input) => input.tenant_id ?? '–' },
            { title: 'When', end: true, cell: ({ rejected_at }) => <RelativeTime at={rejected_at} /> },
          ]}
        />
      </Card>
      {opened && <Details id={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}

function Details({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { isAdmin } = useSession();
  const [discarding, setDiscarding] = useState(false);
  // The list has only the start of each. The whole may be large, and only a retry changes it.
  const whole = useQuery({
    queryKey: ['rejected-input', id],
    queryFn: () => answer(api.GET('/v1/rejected-inputs/{id}', byId(id))),
    ...NO_REFRESH,
  });
  const retry = useAction({
    mutationFn: () => api.POST('/v1/rejected-inputs/{id}/retry', byId(id)),
    onSuccess: onClose,
  });
  const discard = useAction({
    mutationFn: () => api.DELETE('/v1/rejected-inputs/{id}', byId(id)),
    onSuccess: onClose,
  });
  if (discarding) {
    return (
      <Confirm
        title="Discard this input?"
        label="Discard"
        danger
        mutation={discard}
        onClose={() => setDiscarding(false)}
      >
        It can no longer be retried.
      </Confirm>
    );
  }
  return (
    <Dialog
      title="Rejected input"
      action={isAdmin ? { children: 'Retry', icon: RotateCw, busy: retry.isPending } : undefined}
      onSubmit={() => retry.mutate()}
      onClose={onClose}
      closeLabel="Close"
    >
      <Refusal error={retry.error} />
      <Loaded query={whole}>{(input) => <Contents input={input} onDiscard={() => setDiscarding(true)} />}</Loaded>
    </Dialog>
  );
}

function Contents({ input, onDiscard }: { input: RejectedInput; onDiscard: () => void }): ReactNode {
  const { isAdmin } = useSession();
  const value = useMemo(() => Uint8Array.from(atob(input.bytes), (byte) => byte.charCodeAt(0)), [input.bytes]);
  const headers = Object.entries(input.headers).map(([name, text]) => <div key={name}>{`${name}: ${text}`}</div>);
  return (
    <>
      <Properties
        of={{
          Reason: input.reason,
          Origin: originOf(input),
          Rejected: <Time at={input.rejected_at} />,
          Key: input.key,
          Headers: headers.length > 0 && headers,
          Size: bytes(input.size),
        }}
      />
      <div className="inset">
        <Body text={new TextDecoder().decode(value)} />
      </div>
      <div className="row">
        <Button icon={Download} onClick={() => download(input.id, value)}>
          Download
        </Button>
        {isAdmin && (
          <Button icon={Trash} onClick={onDiscard}>
            Discard
          </Button>
        )}
      </div>
    </>
  );
}
