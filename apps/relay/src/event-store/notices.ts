import type { OutboxTable, TableColumn } from '#surehook/outbox';

const column = (name: string, type = 'text'): TableColumn => ({ name, type, base_type: type });

/** Recovery's outbox. Recovery deletes a row once its event is stored, so there is nothing to mark. */
export const NOTICES: OutboxTable = {
  outbox: 'surehook.notices',
  table: 'surehook.notice_outbox',
  key: [column('id', 'bigint')],
  fields: {
    event_id: column('event_id'),
    event_type: column('event_type'),
    payload: column('payload', 'jsonb'),
    created_at: column('created_at', 'timestamptz'),
    tenant_id: column('tenant_id'),
  },
};
