import { useMutation } from '@tanstack/react-query';
import { CircleCheck, RotateCw, Trash } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, byId } from '../api/client';
import type { RejectedInput } from '../api/types';
import { useList } from '../api/use-list';
import { useSession } from '../shell/session';
import { bytes } from '../text/quantities';
import { Refusal } from '../ui/banner';
import { Button } from '../ui/button';
import { Card, Properties } from '../ui/card';
import { Body } from '../ui/code';
import { Confirm } from '../ui/confirm';
import { Dialog } from '../ui/dialog';
import { TextFilter, useFilter } from '../ui/filters';
import { ListTable } from '../ui/list-table';
import { Page } from '../ui/page';
import { NoMatch, Notice } from '../ui/states';
import { RelativeTime, Time } from '../ui/time';

const NONE = (
  <Notice icon={CircleCheck} tone="good" title="Nothing was rejected">
    Every record and outbox row so far was a valid event.
  </Notice>
);

function originOf({ origin: { outbox, row, topic, partition, offset } }: RejectedInput): string {
  return outbox ? `${outbox}, row ${row}` : `${topic}, partition ${partition}, offset ${offset}`;
}

export function RejectedInputsPage(): ReactNode {
  const { tenantId: tenant_id } = useSession();
  const [source] = useFilter('source');
  const [opened, setOpened] = useState<RejectedInput>();
  const list = useList(
    ['rejected-inputs', tenant_id, source],
    (paging) => api.GET('/v1/rejected-inputs', { params: { query: { ...paging, tenant_id, source } } }),
    { everyMs: 10_000 },
  );
  const reason = (input: RejectedInput): ReactNode => (
    <>
      <button className="row-link" onClick={() => setOpened(input)}>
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
      {opened && <Details input={opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}

function Details({ input, onClose }: { input: RejectedInput; onClose: () => void }): ReactNode {
  const [discarding, setDiscarding] = useState(false);
  const retry = useMutation({
    mutationFn: () => api.POST('/v1/rejected-inputs/{id}/retry', byId(input.id)),
    onSuccess: onClose,
  });
  const discard = useMutation({
    mutationFn: () => api.DELETE('/v1/rejected-inputs/{id}', byId(input.id)),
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
  const headers = Object.entries(input.headers).map(([name, value]) => <div key={name}>{`${name}: ${value}`}</div>);
  return (
    <Dialog
      title="Rejected input"
      action={{ children: 'Retry', icon: RotateCw, busy: retry.isPending }}
      onSubmit={() => retry.mutate()}
      onClose={onClose}
      closeLabel="Close"
    >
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
        <Body text={input.text} />
      </div>
      <Refusal error={retry.error} />
      <div>
        <Button icon={Trash} onClick={() => setDiscarding(true)}>
          Discard
        </Button>
      </div>
    </Dialog>
  );
}
