export interface SvixMessage {
  id: string;
  eventType: string;
  eventId?: string | null;
  channels?: string[] | null;
  tags?: string[] | null;
  /** Given when it comes from another server. */
  timestamp?: string;
}

export interface EventFields {
  tenant_id: string;
  id: string;
  type: string;
  original_id?: string;
  channels?: string[];
  tags?: string[];
  created?: string;
}

/** The body of `POST /v1/events` but for `data`, which must be the payload's own text, and so is left to the caller. */
export function eventFrom(tenantId: string, message: SvixMessage): EventFields {
  return {
    tenant_id: tenantId,
    id: message.id,
    type: message.eventType,
    original_id: message.eventId ?? undefined,
    channels: message.channels ?? undefined,
    tags: message.tags ?? undefined,
    created: message.timestamp,
  };
}
