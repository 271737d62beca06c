/** A POST that came with an `Idempotency-Key`. */
export interface KeyedRequest {
  /** Such as `/v1/endpoints/:id/test`. */
  route: string;
  /** A hash of the key, with the tenant and the path that it counts for. */
  key: string;
  bodyHash: string;
  /** The id in its path, if it has one. */
  resource?: string;
}

/** What all the tries of one keyed request share, so that a try can recognise the work of one that crashed. */
export interface RequestIdentity {
  /** Unique and in time order, as the end of an id. */
  id: string;
  firstTriedAt: Date;
  isResumed: boolean;
}

export type Claim =
  | { kind: 'claimed'; identity: RequestIdentity }
  | { kind: 'answered'; answer: string }
  | { kind: 'under_way' }
  | { kind: 'other_body' };

/** Where keyed requests and their answers are kept. The server provides it. */
export abstract class KeyedRequests {
  /** One try at a time gets the claim. It lapses by itself, in case that try's process dies. */
  abstract claim(request: KeyedRequest): Promise<Claim>;
  abstract keepAnswer(request: KeyedRequest, answer: string): Promise<void>;
  /** Lets the next try resume at once. */
  abstract release(request: KeyedRequest): Promise<void>;
  /** Frees the key for any request. */
  abstract forget(request: KeyedRequest): Promise<void>;
}
