/** A valid event on its way in, by whichever route. */
export interface EventInput {
  tenantId: string;
  type: string;
  /** The producer's JSON text. */
  data: string;
  id?: string;
  /** What `id` was hashed from, or a second name. Like every text here, it holds no NUL. */
  originalId?: string;
  /** True for a second name. What was hashed may come again, as from two sources of CloudEvents. */
  isOriginalUnique?: boolean;
  contentType?: string;
  created?: Date;
  apiVersion?: string;
  subject?: string;
  subjectVersion?: number;
  /** Neither list is empty or has a repeat. They are stored beside the body. */
  channels?: string[];
  tags?: string[];
  traceparent?: string;
  /** The Kafka topic that it was read from, for its span. */
  topic?: string;
  /** The outbox that it was a row of. */
  outbox?: string;
  /** Of the endpoints that subscribe, only these get it. */
  endpointIds?: string[];
  /** Makes it a test event, for this endpoint alone. */
  testEndpoint?: number;
}

export interface Receipt {
  id: string;
  sequence: number;
  accepted_at: Date;
  duplicate: boolean;
  endpoint_count: number;
}

/** The event's id is taken by one with another type or data, or its second name by any other. */
export interface Clash {
  clash: string;
  field?: 'original_id';
}

export type Acceptance = Receipt | Clash;
