// Generated from the OpenAPI document by `npm run generate`. Do not edit.

export interface paths {
  '/v1/activity': {
    /**
     * List who changed what and who saw a secret, newest first
     * @description A tenant sees its own entries, without operators' names and addresses.
     *
     *     Keys: admin, support, tenant, read.
     */
    get: operations['listActivity'];
  };
  '/v1/activity/export': {
    /**
     * Export every matching entry of the activity log as CSV
     * @description A cell that a spreadsheet would run as a formula has a `'` before it.
     *
     *     Keys: admin, support, tenant, read.
     */
    get: operations['exportActivity'];
  };
  '/v1/attempts/{id}': {
    /**
     * Get an attempt
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['getAttempt'];
  };
  '/v1/attempts/{id}/answer': {
    /**
     * Erase what the receiver answered to an attempt
     * @description As after an erasure of its event, the attempt keeps its status code, its times and its URL's origin.
     *
     *     Keys: admin.
     */
    delete: operations['eraseAnswer'];
  };
  '/v1/audit': {
    /**
     * Account for every owed delivery
     * @description It reads every stored event and changes nothing. For millions of events, prefer `surehook audit`.
     *
     *     Keys: admin, support.
     */
    get: operations['getAudit'];
  };
  '/v1/caller': {
    /**
     * Say whose key or portal token this is
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['getCaller'];
    /**
     * End the portal link that makes this request
     * @description The tenant's other links go on. For a key, the answer is 400.
     *
     *     Keys: admin, support, tenant, read.
     */
    delete: operations['endOwnLink'];
  };
  '/v1/dead-letters': {
    /**
     * List the deliveries that were given up, newest first
     * @description A replay takes a delivery off the list. Test events are never on it.
     *
     *     Keys: admin, support, tenant, read, notice.
     */
    get: operations['listDeadLetters'];
    /**
     * Take a deleted endpoint's dead letters off the list
     * @description They stay in the delivery log, as dead.
     *
     *     Keys: admin, tenant.
     */
    delete: operations['dismissDeadLetters'];
  };
  '/v1/deliveries': {
    /**
     * List deliveries, newest first
     * @description For the admin, across tenants unless one is named.
     *
     *     Keys: admin, support, tenant, read, notice.
     */
    get: operations['listDeliveries'];
  };
  '/v1/deliveries/{id}': {
    /**
     * Get a delivery
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['getDelivery'];
  };
  '/v1/deliveries/{id}/attempts': {
    /**
     * List a delivery's attempts, oldest first
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['listAttempts'];
  };
  '/v1/deliveries/{id}/body': {
    /**
     * Get the body that an attempt sent
     * @description It is the same after the endpoint has been changed or deleted.
     *
     *     Keys: admin, support, tenant, read, notice.
     */
    get: operations['getDeliveryBody'];
  };
  '/v1/deliveries/{id}/cancel': {
    /**
     * Cancel a pending delivery
     * @description An attempt that is in flight is not called back.
     *
     *     Keys: admin, tenant.
     */
    post: operations['cancelDelivery'];
  };
  '/v1/deliveries/{id}/replay': {
    /**
     * Send a delivery again
     * @description From any status, to the endpoint's current URL, with a fresh retry schedule.
     *
     *     Keys: admin, support, tenant, notice.
     */
    post: operations['replayDelivery'];
  };
  '/v1/endpoints': {
    /**
     * List endpoints, oldest first
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['listEndpoints'];
    /**
     * Create an endpoint
     * @description It is owed every matching event that is accepted from now on. The tenant is created if it is new.
     *
     *     Keys: admin, tenant.
     */
    post: operations['createEndpoint'];
  };
  '/v1/endpoints/{id}': {
    /**
     * Get an endpoint
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['getEndpoint'];
    /**
     * Delete an endpoint
     * @description Its pending deliveries are cancelled and its secrets wiped. The delivery log keeps its history.
     *
     *     Keys: admin, tenant.
     */
    delete: operations['deleteEndpoint'];
    /**
     * Change an endpoint
     * @description Each field given is replaced whole, and null clears it. Pending deliveries follow the change.
     *
     *     Keys: admin, tenant.
     */
    patch: operations['updateEndpoint'];
  };
  '/v1/endpoints/{id}/attempts': {
    /**
     * List an endpoint's attempts, newest event first
     * @description The attempts of one event are together, so a late retry is listed with its event.
     *
     *     Keys: admin, support, tenant, read, notice.
     */
    get: operations['listEndpointAttempts'];
  };
  '/v1/endpoints/{id}/disable': {
    /**
     * Disable an endpoint
     * @description It is still owed its events: they become dead letters, as does each retry when it is due.
     *
     *     Keys: admin, tenant.
     */
    post: operations['disableEndpoint'];
  };
  '/v1/endpoints/{id}/enable': {
    /**
     * Enable a paused or disabled endpoint
     * @description It also lifts the wait that a `Retry-After` asked for, even if the endpoint is enabled already.
     *
     *     Keys: admin, support, tenant, notice.
     */
    post: operations['enableEndpoint'];
  };
  '/v1/endpoints/{id}/headers': {
    /**
     * Reveal an endpoint's readable headers
     * @description If it shows a value, the activity log records it as `secret.viewed`.
     *
     *     Keys: admin, tenant.
     */
    get: operations['getEndpointHeaders'];
    /**
     * Set or remove single headers
     * @description The headers that are not named stay. Names match in any case.
     *
     *     Keys: admin, tenant.
     */
    patch: operations['updateEndpointHeaders'];
  };
  '/v1/endpoints/{id}/pause': {
    /**
     * Pause an endpoint
     * @description Its deliveries wait, and spend no attempts, until it is enabled or they expire.
     *
     *     Keys: admin, tenant.
     */
    post: operations['pauseEndpoint'];
  };
  '/v1/endpoints/{id}/preview': {
    /**
     * See whether an endpoint would get an event, and as what
     * @description Nothing is sent or stored.
     *
     *     Keys: admin, tenant.
     */
    post: operations['previewEndpoint'];
  };
  '/v1/endpoints/{id}/previous-secret': {
    /**
     * Say until when the previous secret signs too
     * @description It shows no secret, and so adds nothing to the activity log.
     *
     *     Keys: admin, tenant.
     */
    get: operations['getSecretOverlap'];
    /**
     * End a rotation's overlap now
     * @description Keys: admin, tenant.
     */
    delete: operations['deletePreviousSecret'];
  };
  '/v1/endpoints/{id}/rotate-secret': {
    /**
     * Rotate the signing secret
     * @description During the overlap each webhook has two signatures. A second rotation drops the oldest secret.
     *
     *     Keys: admin, tenant.
     */
    post: operations['rotateEndpointSecret'];
  };
  '/v1/endpoints/{id}/secret': {
    /**
     * Reveal the signing secret, or the public key
     * @description Keys: admin, tenant.
     */
    get: operations['getEndpointSecret'];
  };
  '/v1/endpoints/{id}/stats': {
    /**
     * Get an endpoint's success rate and latency over time
     * @description It counts attempts by when they started, and leaves out those of test events.
     *
     *     Keys: admin, support, tenant, read, notice.
     */
    get: operations['getEndpointStats'];
  };
  '/v1/endpoints/{id}/test': {
    /**
     * Send a test event to one endpoint
     * @description It has the header `surehook-test: true`. It is tried once, even if the endpoint is paused or disabled, and never counts against its health.
     *
     *     Keys: admin, tenant.
     */
    post: operations['sendTestEvent'];
  };
  '/v1/endpoints/check': {
    /**
     * See whether an endpoint could be created
     * @description It refuses what creating would, but for a taken id or uid and the tenant's limit. Nothing is stored.
     *
     *     Keys: admin, tenant.
     */
    post: operations['checkEndpoint'];
  };
  '/v1/erasures': {
    /**
     * Erase one person's events, by subject, tag or ids
     * @description It removes the data, subjects and tags of the events accepted so far, the answers to them and the rejected inputs that name the person, and cancels what is still to be sent. It cannot be undone.
     *
     *     Keys: admin.
     */
    post: operations['createErasure'];
  };
  '/v1/erasures/{id}': {
    /**
     * Get an erasure's receipt
     * @description Keys: admin.
     */
    get: operations['getErasure'];
  };
  '/v1/event-types': {
    /**
     * List the catalog of event types
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['listEventTypes'];
    /**
     * Add an event type to the catalog
     * @description The answer is 409 if the catalog has it already, unless it is archived.
     *
     *     Keys: admin.
     */
    post: operations['createEventType'];
  };
  '/v1/event-types/{type}': {
    /**
     * Get an event type
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['getEventType'];
    /**
     * Describe an event type
     * @description The catalog is optional, and shared by all tenants. An example must fit the schema.
     *
     *     Keys: admin.
     */
    put: operations['putEventType'];
    /**
     * Take an event type out of the catalog
     * @description Keys: admin.
     */
    delete: operations['deleteEventType'];
    /**
     * Change some of an event type's fields
     * @description Keys: admin.
     */
    patch: operations['updateEventType'];
  };
  '/v1/events': {
    /**
     * Read a tenant's events, oldest first
     * @description Each is the full body of its webhook, byte for byte. Give the same filters with each cursor. The answer is 410, with `oldest_sequence` and `oldest_cursor`, if events after the cursor were purged or the feed no longer matches it.
     *
     *     Keys: admin, support, tenant, read, reader.
     */
    get: operations['listEvents'];
    /**
     * Publish an event
     * @description Answers 202 after the commit, 200 for a repeat, 409 for a known id with another type or data, and 429 past the tenant's rate. Also takes CloudEvents in binary, structured and batch mode, with a `tenantid` extension. A CloudEvents batch is answered as by `POST /v1/events/batch`.
     *
     *     Keys: admin, publish.
     */
    post: operations['publishEvent'];
  };
  '/v1/events/{id}': {
    /**
     * Get an event's full body
     * @description Where the producer's id had to be hashed, the original finds it too.
     *
     *     Keys: admin, support, tenant, read, reader.
     */
    get: operations['getEvent'];
  };
  '/v1/events/{id}/attempts': {
    /**
     * List an event's attempts to all its endpoints, newest first
     * @description Keys: admin, support, tenant, read.
     */
    get: operations['listEventAttempts'];
  };
  '/v1/events/{id}/deliveries': {
    /**
     * List an event's deliveries, tried or not
     * @description Keys: admin, support, tenant, read.
     */
    get: operations['listEventDeliveries'];
  };
  '/v1/events/batch': {
    /**
     * Publish up to 1,000 events, all or none
     * @description Keys: admin, publish.
     */
    post: operations['publishBatch'];
  };
  '/v1/keys': {
    /**
     * List keys, oldest first
     * @description Keys: admin, tenant.
     */
    get: operations['listKeys'];
    /**
     * Create a key
     * @description Only its hash is kept. The tenant is created if it is new. A tenant may make only keys with `endpoint_id`.
     *
     *     Keys: admin, tenant.
     */
    post: operations['createKey'];
  };
  '/v1/keys/{id}': {
    /**
     * Get a key's role and tenant
     * @description Keys: admin, tenant.
     */
    get: operations['getKey'];
    /**
     * Delete a key, with effect at once
     * @description Keys: admin, tenant.
     */
    delete: operations['deleteKey'];
  };
  '/v1/rejected-inputs': {
    /**
     * List the Kafka records and outbox rows that were no valid event, newest first
     * @description Keys: admin, support.
     */
    get: operations['listRejectedInputs'];
  };
  '/v1/rejected-inputs/{id}': {
    /**
     * Get a rejected input, with all its bytes
     * @description Keys: admin, support.
     */
    get: operations['getRejectedInput'];
    /**
     * Discard a rejected input
     * @description It is not listed again when it is read again.
     *
     *     Keys: admin.
     */
    delete: operations['deleteRejectedInput'];
  };
  '/v1/rejected-inputs/{id}/retry': {
    /**
     * Read a rejected input again, by today's sources file and catalog
     * @description An outbox row is read from its table, if it is still there. Once accepted it leaves the list. Otherwise it stays, and the answer is that of a failed publish.
     *
     *     Keys: admin.
     */
    post: operations['retryRejectedInput'];
  };
  '/v1/replays': {
    /**
     * List bulk replays, newest first
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['listReplays'];
    /**
     * Replay many of an endpoint's deliveries
     * @description They are sent oldest first, at the endpoint's pace. A dry run answers 200 with the count alone.
     *
     *     Keys: admin, support, tenant, notice.
     */
    post: operations['createReplay'];
  };
  '/v1/replays/{id}': {
    /**
     * Get a bulk replay's progress
     * @description Keys: admin, support, tenant, read, notice.
     */
    get: operations['getReplay'];
    /**
     * Stop a bulk replay
     * @description The deliveries that it has already started go on.
     *
     *     Keys: admin, support, tenant, notice.
     */
    delete: operations['cancelReplay'];
  };
  '/v1/session': {
    /**
     * End the caller's single sign-on session
     * @description Any other key is left as it is.
     *
     *     Keys: admin, support.
     */
    delete: operations['signOut'];
  };
  '/v1/sources': {
    /**
     * List the event store, the outboxes and the topics, with the state and lag of each
     * @description They all come in one page.
     *
     *     Keys: admin, support.
     */
    get: operations['listSources'];
  };
  '/v1/tenant-lookup/{id}': {
    /**
     * Find a tenant by a second name
     * @description It takes a `uid`, an `alias`, or the id of a tenant that has no alias. A tenant's key finds only its own, and without the `metadata`.
     *
     *     Keys: admin, support, tenant, read.
     */
    get: operations['lookUpTenant'];
  };
  '/v1/tenants': {
    /**
     * List tenants by id
     * @description Keys: admin, support.
     */
    get: operations['listTenants'];
    /**
     * Create a tenant under its second names
     * @description Its `alias` is generated unless it is given. Its id is its `uid`, or its alias if it has no uid or that id is taken. The answer is 409 if another tenant is known by either name.
     *
     *     Keys: admin.
     */
    post: operations['createTenant'];
  };
  '/v1/tenants/{id}': {
    /**
     * Get a tenant
     * @description Keys: admin, support.
     */
    get: operations['getTenant'];
    /**
     * Create a tenant, or replace its details and limits
     * @description Keys: admin.
     */
    put: operations['putTenant'];
    /**
     * Erase a tenant
     * @description Its endpoints, keys, events and deliveries are gone from the API at once, and from Postgres soon after.
     *
     *     Keys: admin.
     */
    delete: operations['deleteTenant'];
    /**
     * Change some of a tenant's details
     * @description Keys: admin.
     */
    patch: operations['updateTenant'];
  };
  '/v1/tenants/{id}/portal-links': {
    /**
     * Create a short-lived link to the portal
     * @description The token is also a key to the API. The tenant is created if it is new.
     *
     *     Keys: admin.
     */
    post: operations['createPortalLink'];
    /**
     * End all of a tenant's portal links at once
     * @description Those in mailed notices end too. Its keys, and links that are made later, work.
     *
     *     Keys: admin.
     */
    delete: operations['endPortalLinks'];
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    ActivityEntry: {
      action: string;
      /** @description A key's name, a link's actor, a signed-in address, or `surehook`. A tenant sees `operator` for operators */
      actor: string;
      /** Format: date-time */
      at: string;
      /** @description By field. A secret reads `[hidden]` */
      changes: {
        [key: string]: {
          after: unknown;
          before: unknown;
        };
      };
      endpoint_id: string | null;
      /** @description The `X-Forwarded-For` header. Only the addresses that your own proxies added at its end are certain */
      forwarded_for: string | null;
      id: string;
      /** @description The address that connected to Surehook, which may be that of a proxy */
      ip: string | null;
      /** @description The actor's role, or `surehook`. A tenant sees `operator` for operators */
      role: string;
      /** @description The key, event type, delivery, replay or other thing that it was done to */
      target_id: string | null;
      tenant_id: string | null;
    };
    Attempt: {
      duration_ms: number;
      /** @description Null after a success */
      error: string | null;
      /** @description From 1, over all runs */
      number: number;
      /** @description The first 4 KiB of the answer */
      response_body: string | null;
      /** @description The answer was longer than that */
      response_truncated: boolean;
      /** @description 1 at first; each replay starts another */
      run: number;
      /** @description How its body was made. Null if release 0.1.0 made it */
      shaping: components['schemas']['Shaping'] | null;
      /** Format: date-time */
      started_at: string;
      /** @description Null when no answer came */
      status_code: number | null;
      trace_id: string;
      url: string;
    };
    AttemptSummary: {
      attempts: number;
      failed: number;
      /** @description Within 3% */
      latency_ms: {
        p50: number;
        p95: number;
        p99: number;
      } | null;
      succeeded: number;
      /** @description From 0 to 1; null with no attempts */
      success_rate: number | null;
    };
    Audit: {
      cancelled: number;
      dead: number;
      /** @description Owed, and nowhere in the system. Repair sends them again */
      missing: number;
      /** @description The sum of the next five */
      owed: number;
      /** @description On their way, parked, or waiting for a retry or a reader */
      pending: number;
      succeeded: number;
      /** @description Of the pending, those that could not be judged because a service is behind */
      undecided: number;
      /** @description What kept those from being judged */
      waiting_for: string | null;
    };
    Caller: {
      actor: string;
      /** @description The only endpoint that it may see, if it is confined to one */
      endpoint_id: string | null;
      /** @enum {string} */
      role: 'admin' | 'support' | 'tenant' | 'read' | 'notice';
      /** @description Null for an operator */
      tenant_id: string | null;
    };
    CreatedEndpoint: {
      api_versions: string[] | null;
      /** @description The rest of it is never shown */
      auth: {
        /** @enum {string} */
        type: 'oauth2' | 'aws' | 'sasl';
      } | null;
      batch: {
        max_events: number;
        max_wait: string;
      } | null;
      channels: string[] | null;
      /** Format: date-time */
      created_at: string;
      description: string | null;
      /** @enum {string} */
      destination: 'http' | 'kafka' | 'rabbitmq' | 'sqs' | 'kinesis' | 's3' | 'pull';
      disabled_reason: string | null;
      event_types: string[] | null;
      /** @description Its JSON pattern as it was written, or null */
      filter: unknown;
      has_credentials: boolean;
      header_names: string[];
      header_prefix: 'svix' | null;
      health: {
        /** @description Deliveries that are due, and that it cannot take yet. For `pull`: the events after the furthest that its reader was given, counted up to 100,000 */
        backlog: number;
        failing_since: string | null;
        /** @description Failed attempts since the last success */
        failure_streak: number;
        last_error: string | null;
        /** @description For `pull`: when its reader was given the furthest event */
        last_read_at?: string | null;
        last_status_code: number | null;
        /** @description For `pull`: when the first event of its backlog was accepted */
        oldest_unread_at?: string | null;
        waiting_on:
          | (
              | 'paused'
              | 'retry_after'
              | 'breaker'
              | 'rate_limit'
              | 'concurrency'
              | 'operator'
              | 'batch'
              | 'order'
              | 'reader'
            )
          | null;
      };
      id: string;
      legacy_signature: {
        /** @enum {string} */
        encoding: 'hex' | 'base64';
        header: string;
        prefix?: string;
      } | null;
      max_concurrency: number;
      /** @description Its JSON object as it was written, or null */
      metadata: unknown;
      notify_emails: string[];
      options: {
        /** @description For `rabbitmq`. The routing key is the event's type */
        exchange?: string;
        /** @description For `kinesis`: the stream's name, or its ARN */
        stream?: string;
      } | null;
      /** @enum {string} */
      ordering: 'none' | 'subject' | 'endpoint';
      /** @enum {string} */
      payload: 'full' | 'thin' | 'raw';
      previous_expires_at: string | null;
      /** @description Signs too, during a rotation */
      previous_secret: string | null;
      /** @description `whpk_...`, if it signs with ed25519 */
      public_key: string | null;
      rate_limit: number | null;
      /** @description What the receiver verifies with. For ed25519 that is the public key */
      secret: string;
      /** @enum {string} */
      signing: 'hmac' | 'ed25519';
      /** @description The same key as `whsec_...` or `whpk_...`, for Standard Webhooks libraries */
      standard_secret: string;
      /** @enum {string} */
      status: 'enabled' | 'paused' | 'disabled';
      tenant_id: string;
      timeout: string | null;
      tls: {
        ca_expires_at: string | null;
        /** @description Of the authority that expires last, if there is any */
        ca_subject: string | null;
        /** @description When the client certificate, or the first of its chain, expires */
        expires_at: string | null;
        /** @description SHA-256 */
        fingerprint: string | null;
        issuer: string | null;
        /** @description Of the client certificate, if there is one */
        subject: string | null;
      } | null;
      transformation: string | null;
      transformation_draft: string | null;
      uid: string | null;
      /** Format: date-time */
      updated_at: string;
      /** @description With no credentials. For `pull`, the address to read from */
      url: string;
    };
    CreatedKey: {
      /** Format: date-time */
      created_at: string;
      description: string | null;
      /** @description It reads the events of this endpoint, and nothing else */
      endpoint_id: string | null;
      expires_at: string | null;
      id: string;
      /** @description Shown this once */
      key: string;
      /** @description To within a minute */
      last_used_at: string | null;
      name: string | null;
      /** @enum {string} */
      role: 'admin' | 'support' | 'publish' | 'tenant' | 'read';
      /** @description Made by a single sign-on, and deleted at sign-out */
      session: boolean;
      tenant_id: string | null;
    };
    Delivery: {
      /** Format: date-time */
      accepted_at: string;
      /** @description Over all its runs */
      attempt_count: number;
      endpoint_id: string;
      /**
       * @description Its event was erased, and is not sent again
       * @constant
       */
      erased?: true;
      event_id: string;
      id: string;
      last_attempt_at: string | null;
      last_error: string | null;
      last_status_code: number | null;
      /** @description When its retry is due, or a `Retry-After` ends if that is later */
      next_attempt_at: string | null;
      /** @description Why it is dead */
      reason: ('exhausted' | 'client_error' | 'expired' | 'endpoint_disabled') | null;
      /** @enum {string} */
      status: 'pending' | 'succeeded' | 'dead' | 'cancelled';
      subject: string | null;
      /** @description Absent if its event has none */
      tags?: string[];
      tenant_id: string;
      test: boolean;
      trace_id: string;
      type: string;
      /** @description With `waiting_on: order`: the id of the delivery that is first in line */
      waiting_for: string | null;
      /** @description While pending. `retry`: its next attempt is not due yet. `worker`: it is on its way or in flight. `reader`: its pull endpoint has not read it */
      waiting_on:
        | (
            | 'paused'
            | 'retry_after'
            | 'breaker'
            | 'rate_limit'
            | 'concurrency'
            | 'operator'
            | 'batch'
            | 'order'
            | 'retry'
            | 'worker'
            | 'reader'
          )
        | null;
    };
    DeliveryBody: {
      /** @description Its `number`; null if none has been made */
      attempt: number | null;
      /** @description Empty if there is an `error` */
      body: string;
      /** @description Why the transformation gave no body */
      error: string | null;
      /** @description False if no attempt says how it was made, so that it follows the endpoint's present settings */
      recorded: boolean;
      /** @description What the transformation set beside the body, if there is one */
      request: {
        headers: {
          [key: string]: string;
        };
        method: string;
        url: string;
      } | null;
      shaping: components['schemas']['Shaping'];
    };
    Endpoint: {
      api_versions: string[] | null;
      /** @description The rest of it is never shown */
      auth: {
        /** @enum {string} */
        type: 'oauth2' | 'aws' | 'sasl';
      } | null;
      batch: {
        max_events: number;
        max_wait: string;
      } | null;
      channels: string[] | null;
      /** Format: date-time */
      created_at: string;
      description: string | null;
      /** @enum {string} */
      destination: 'http' | 'kafka' | 'rabbitmq' | 'sqs' | 'kinesis' | 's3' | 'pull';
      disabled_reason: string | null;
      event_types: string[] | null;
      /** @description Its JSON pattern as it was written, or null */
      filter: unknown;
      has_credentials: boolean;
      header_names: string[];
      header_prefix: 'svix' | null;
      health: {
        /** @description Deliveries that are due, and that it cannot take yet. For `pull`: the events after the furthest that its reader was given, counted up to 100,000 */
        backlog: number;
        failing_since: string | null;
        /** @description Failed attempts since the last success */
        failure_streak: number;
        last_error: string | null;
        /** @description For `pull`: when its reader was given the furthest event */
        last_read_at?: string | null;
        last_status_code: number | null;
        /** @description For `pull`: when the first event of its backlog was accepted */
        oldest_unread_at?: string | null;
        waiting_on:
          | (
              | 'paused'
              | 'retry_after'
              | 'breaker'
              | 'rate_limit'
              | 'concurrency'
              | 'operator'
              | 'batch'
              | 'order'
              | 'reader'
            )
          | null;
      };
      id: string;
      legacy_signature: {
        /** @enum {string} */
        encoding: 'hex' | 'base64';
        header: string;
        prefix?: string;
      } | null;
      max_concurrency: number;
      /** @description Its JSON object as it was written, or null */
      metadata: unknown;
      notify_emails: string[];
      options: {
        /** @description For `rabbitmq`. The routing key is the event's type */
        exchange?: string;
        /** @description For `kinesis`: the stream's name, or its ARN */
        stream?: string;
      } | null;
      /** @enum {string} */
      ordering: 'none' | 'subject' | 'endpoint';
      /** @enum {string} */
      payload: 'full' | 'thin' | 'raw';
      /** @description `whpk_...`, if it signs with ed25519 */
      public_key: string | null;
      rate_limit: number | null;
      /** @enum {string} */
      signing: 'hmac' | 'ed25519';
      /** @enum {string} */
      status: 'enabled' | 'paused' | 'disabled';
      tenant_id: string;
      timeout: string | null;
      tls: {
        ca_expires_at: string | null;
        /** @description Of the authority that expires last, if there is any */
        ca_subject: string | null;
        /** @description When the client certificate, or the first of its chain, expires */
        expires_at: string | null;
        /** @description SHA-256 */
        fingerprint: string | null;
        issuer: string | null;
        /** @description Of the client certificate, if there is one */
        subject: string | null;
      } | null;
      transformation: string | null;
      transformation_draft: string | null;
      uid: string | null;
      /** Format: date-time */
      updated_at: string;
      /** @description With no credentials. For `pull`, the address to read from */
      url: string;
    };
    EndpointChange: {
      /** @description All by default */
      api_versions?: string[] | null;
      /** @description Encrypted, and never shown again. Give it again if the URL changes its host */
      auth?:
        | (
            | {
                audience?: string | null;
                client_id: string;
                client_secret: string;
                /** @description With spaces between several */
                scope?: string | null;
                token_url: string;
                /** @constant */
                type: 'oauth2';
              }
            | {
                access_key_id: string;
                region: string;
                secret_access_key: string;
                /** @description For temporary credentials, which Surehook does not renew */
                session_token?: string | null;
                /** @constant */
                type: 'aws';
              }
            | {
                /** @enum {string} */
                mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512';
                password: string;
                /** @constant */
                type: 'sasl';
                username: string;
              }
          )
        | null;
      /** @description Sends several events in each request, as `{"events":[...]}` */
      batch?: {
        /**
         * @description The most events in one request
         * @default 100
         */
        max_events?: number;
        /**
         * @description How long an event waits for others
         * @default 1s
         */
        max_wait?: string;
      } | null;
      /** @description It gets only events that share one of these. With none, it gets every event */
      channels?: string[] | null;
      description?: string | null;
      /**
       * @description What kind of receiver the `url` names; `http` by default
       * @enum {string}
       */
      destination?: 'http' | 'kafka' | 'rabbitmq' | 'sqs' | 'kinesis' | 's3' | 'pull';
      /** @description Types, or prefixes such as `invoice.*`. All by default */
      event_types?: string[] | null;
      /** @description A JSON pattern over the event, such as `{"data":{"amount":{"$gt":10000}}}`. `{}` or null is no filter */
      filter?: unknown;
      /** @description `svix` also sends `svix-id`, `svix-timestamp` and `svix-signature` */
      header_prefix?: 'svix' | null;
      /** @description Sent with each webhook. The values are encrypted, and never shown again unless `readable` */
      headers?: {
        [key: string]:
          | string
          | {
              readable: boolean;
              value: string;
            };
      } | null;
      /** @description Adds an HMAC-SHA256 of the body alone */
      legacy_signature?: {
        /** @enum {string} */
        encoding: 'hex' | 'base64';
        header: string;
        prefix?: string;
      } | null;
      /** @description Attempts in flight at once; 16 by default */
      max_concurrency?: number;
      /** @description A JSON object of your own, of up to 8192 characters, which Surehook only keeps */
      metadata?: {
        [key: string]: unknown;
      } | null;
      notify_emails?: string[];
      /** @description What the destination needs besides its URL */
      options?: {
        /** @description For `rabbitmq`. The routing key is the event's type */
        exchange?: string;
        /** @description For `kinesis`: the stream's name, or its ARN */
        stream?: string;
      } | null;
      /**
       * @description Sends each `subject`, or the whole `endpoint`, in order; `none` by default
       * @enum {string}
       */
      ordering?: 'none' | 'subject' | 'endpoint';
      /**
       * @description `thin` has no `data`; `raw` is `data` alone
       * @enum {string}
       */
      payload?: 'full' | 'thin' | 'raw';
      /** @description Attempts a second */
      rate_limit?: number | null;
      /**
       * @description `hmac` by default. A change makes a new key, and the old one signs too for 24 hours
       * @enum {string}
       */
      signing?: 'hmac' | 'ed25519';
      /** @description For the whole attempt, such as `15s` */
      timeout?: string | null;
      /** @description A client certificate for mutual TLS, and a CA, as PEM */
      tls?: {
        /** @description Authorities to trust for this endpoint's server, beside the usual */
        ca?: string;
        /** @description The client certificate and its chain */
        cert?: string;
        /** @description Its private key, with no passphrase. It is never shown again */
        key?: string;
      } | null;
      transformation?: string | null;
      /** @description Code that is kept, and neither checked nor run */
      transformation_draft?: string | null;
      /** @description An id of your own, which no other of the tenant's endpoints has */
      uid?: string | null;
      /** @description Credentials in it are sent as Basic authorization, and never shown again */
      url?: string;
    };
    EndpointHeaders: {
      /** @description Null for a value that was not saved as readable */
      headers: {
        [key: string]: string | null;
      };
    };
    EndpointSecret: {
      previous_expires_at: string | null;
      /** @description Signs too, during a rotation */
      previous_secret: string | null;
      /** @description `whpk_...`, if it signs with ed25519 */
      public_key: string | null;
      /** @description What the receiver verifies with. For ed25519 that is the public key */
      secret: string;
      /** @description The same key as `whsec_...` or `whpk_...`, for Standard Webhooks libraries */
      standard_secret: string;
    };
    EndpointStats: {
      /** @description Every period, oldest first, empty ones too */
      data: {
        attempts: number;
        failed: number;
        /** @description Within 3% */
        latency_ms: {
          p50: number;
          p95: number;
          p99: number;
        } | null;
        /** Format: date-time */
        start: string;
        succeeded: number;
        /** @description From 0 to 1; null with no attempts */
        success_rate: number | null;
      }[];
      /** @enum {string} */
      interval: '5m' | '1h' | '6h' | '1d';
      total: components['schemas']['AttemptSummary'];
    };
    EndpointStatusChange: {
      disabled_reason: ('manual' | 'gone' | 'failing') | null;
      id: string;
      replay_id: string | null;
      /** @enum {string} */
      status: 'enabled' | 'paused' | 'disabled';
    };
    Erasure: {
      /** Format: date-time */
      created_at: string;
      dry_run: boolean;
      /** @description How many it has erased so far, or in a dry run would erase */
      events: number;
      finished_at: string | null;
      /** @description Null for a dry run */
      id: string | null;
      /**
       * Format: date-time
       * @description Until then, Surehook's topics may hold the data or an answer to it
       */
      kafka_copies_until: string;
      /** @description How many it has removed so far. A dry run does not count them */
      rejected_inputs: number | null;
      /** @enum {string} */
      status: 'running' | 'done';
      tenant_id: string;
    };
    Event: {
      api_version: string;
      /** @description With it, `data` is a string that holds a document of this type */
      content_type?: string;
      /** Format: date-time */
      created: string;
      data: unknown;
      /** @description Only with `details=true`. It is no part of a webhook */
      details?: components['schemas']['EventDetails'];
      /**
       * @description It was erased: it has no subject, and its `data` is null
       * @constant
       */
      erased?: true;
      id: string;
      /** @description Its position in its tenant's feed: from 1, with no gaps */
      sequence: number;
      subject?: string;
      subject_version?: number;
      /** @constant */
      test?: true;
      type: string;
    };
    EventDetails: {
      /** Format: date-time */
      accepted_at: string;
      channels: string[] | null;
      /** @description With `endpoint_id`: its delivery to that endpoint */
      delivery?: components['schemas']['Delivery'];
      original_id: string | null;
      tags: string[] | null;
    };
    EventType: {
      archived: boolean;
      /** Format: date-time */
      created_at: string;
      deprecated: boolean;
      description: string | null;
      enforce: boolean;
      example: unknown;
      metadata: {
        [key: string]: unknown;
      } | null;
      schema:
        | (
            | {
                [key: string]: unknown;
              }
            | boolean
          )
        | null;
      tag_paths: string[];
      type: string;
      /** Format: date-time */
      updated_at: string;
    };
    HeaderChanges: {
      /**
       * @description Null removes a header
       * @default {}
       */
      headers?: {
        [key: string]:
          | (
              | string
              | {
                  readable: boolean;
                  value: string;
                }
            )
          | null;
      };
    };
    Key: {
      /** Format: date-time */
      created_at: string;
      description: string | null;
      /** @description It reads the events of this endpoint, and nothing else */
      endpoint_id: string | null;
      expires_at: string | null;
      id: string;
      /** @description To within a minute */
      last_used_at: string | null;
      name: string | null;
      /** @enum {string} */
      role: 'admin' | 'support' | 'publish' | 'tenant' | 'read';
      /** @description Made by a single sign-on, and deleted at sign-out */
      session: boolean;
      tenant_id: string | null;
    };
    LoggedAttempt: {
      delivery_id: string;
      duration_ms: number;
      endpoint_id: string;
      /** @description Null after a success */
      error: string | null;
      event_id: string;
      id: string;
      /** @description From 1, over all runs */
      number: number;
      /** @description The first 4 KiB of the answer */
      response_body: string | null;
      /** @description The answer was longer than that */
      response_truncated: boolean;
      /** @description 1 at first; each replay starts another */
      run: number;
      /** @description How its body was made. Null if release 0.1.0 made it */
      shaping: components['schemas']['Shaping'] | null;
      /** Format: date-time */
      started_at: string;
      /** @description Null when no answer came */
      status_code: number | null;
      tenant_id: string;
      test: boolean;
      trace_id: string;
      type: string;
      url: string;
    };
    NewEndpoint: {
      /** @description All by default */
      api_versions?: string[] | null;
      /** @description Encrypted, and never shown again. Give it again if the URL changes its host */
      auth?:
        | (
            | {
                audience?: string | null;
                client_id: string;
                client_secret: string;
                /** @description With spaces between several */
                scope?: string | null;
                token_url: string;
                /** @constant */
                type: 'oauth2';
              }
            | {
                access_key_id: string;
                region: string;
                secret_access_key: string;
                /** @description For temporary credentials, which Surehook does not renew */
                session_token?: string | null;
                /** @constant */
                type: 'aws';
              }
            | {
                /** @enum {string} */
                mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512';
                password: string;
                /** @constant */
                type: 'sasl';
                username: string;
              }
          )
        | null;
      /** @description Sends several events in each request, as `{"events":[...]}` */
      batch?: {
        /**
         * @description The most events in one request
         * @default 100
         */
        max_events?: number;
        /**
         * @description How long an event waits for others
         * @default 1s
         */
        max_wait?: string;
      } | null;
      /** @description It gets only events that share one of these. With none, it gets every event */
      channels?: string[] | null;
      description?: string | null;
      /**
       * @description What kind of receiver the `url` names; `http` by default
       * @enum {string}
       */
      destination?: 'http' | 'kafka' | 'rabbitmq' | 'sqs' | 'kinesis' | 's3' | 'pull';
      /** @description Types, or prefixes such as `invoice.*`. All by default */
      event_types?: string[] | null;
      /** @description A JSON pattern over the event, such as `{"data":{"amount":{"$gt":10000}}}`. `{}` or null is no filter */
      filter?: unknown;
      /** @description `svix` also sends `svix-id`, `svix-timestamp` and `svix-signature` */
      header_prefix?: 'svix' | null;
      /** @description Sent with each webhook. The values are encrypted, and never shown again unless `readable` */
      headers?: {
        [key: string]:
          | string
          | {
              readable: boolean;
              value: string;
            };
      } | null;
      /** @description For an admin key: the id that it had at another sender. Generated by default */
      id?: string;
      /** @description Adds an HMAC-SHA256 of the body alone */
      legacy_signature?: {
        /** @enum {string} */
        encoding: 'hex' | 'base64';
        header: string;
        prefix?: string;
      } | null;
      /** @description Attempts in flight at once; 16 by default */
      max_concurrency?: number;
      /** @description A JSON object of your own, of up to 8192 characters, which Surehook only keeps */
      metadata?: {
        [key: string]: unknown;
      } | null;
      notify_emails?: string[];
      /** @description What the destination needs besides its URL */
      options?: {
        /** @description For `rabbitmq`. The routing key is the event's type */
        exchange?: string;
        /** @description For `kinesis`: the stream's name, or its ARN */
        stream?: string;
      } | null;
      /**
       * @description Sends each `subject`, or the whole `endpoint`, in order; `none` by default
       * @enum {string}
       */
      ordering?: 'none' | 'subject' | 'endpoint';
      /**
       * @description `thin` has no `data`; `raw` is `data` alone
       * @enum {string}
       */
      payload?: 'full' | 'thin' | 'raw';
      /** @description Attempts a second */
      rate_limit?: number | null;
      /** @description An existing secret, or `whsk_` key, to keep signing with; generated by default */
      secret?: string;
      /**
       * @description `hmac` by default. A change makes a new key, and the old one signs too for 24 hours
       * @enum {string}
       */
      signing?: 'hmac' | 'ed25519';
      /**
       * @description `enabled` by default
       * @enum {string}
       */
      status?: 'enabled' | 'paused' | 'disabled';
      /** @description Implied by a tenant's key */
      tenant_id?: string;
      /** @description For the whole attempt, such as `15s` */
      timeout?: string | null;
      /** @description A client certificate for mutual TLS, and a CA, as PEM */
      tls?: {
        /** @description Authorities to trust for this endpoint's server, beside the usual */
        ca?: string;
        /** @description The client certificate and its chain */
        cert?: string;
        /** @description Its private key, with no passphrase. It is never shown again */
        key?: string;
      } | null;
      transformation?: string | null;
      /** @description Code that is kept, and neither checked nor run */
      transformation_draft?: string | null;
      /** @description An id of your own, which no other of the tenant's endpoints has */
      uid?: string | null;
      /** @description Required, except for `pull`. Credentials in it are sent as Basic authorization, and never shown again */
      url?: string;
    };
    NewEvent: {
      api_version?: string | null;
      /** @description An endpoint that has channels gets the event only if it shares one. Not in the body */
      channels?: string[] | null;
      /** @description For `data` that is a string: a `raw` endpoint then gets that text itself, as this type */
      content_type?: string | null;
      created?: string | null;
      /** @description Any JSON value, up to 1 MiB; kept byte for byte */
      data: unknown;
      /** @description Of the endpoints that subscribe to it, only these get it. Not in the body */
      endpoint_ids?: string[] | null;
      /** @description Unique within the tenant; a repeat is not delivered again */
      id?: string | null;
      /** @description A second name to find it by. Another event of the tenant with the same gets 409. Not in the body */
      original_id?: string | null;
      /** @description What the event is about, such as the id of an invoice */
      subject?: string | null;
      /** @description Lets receivers discard stale state */
      subject_version?: number | null;
      /** @description To find the event by, such as an order number. Not in the body */
      tags?: string[] | null;
      tenant_id: string;
      type: string;
    };
    PortalLink: {
      /** Format: date-time */
      expires_at: string;
      token: string;
      url: string;
    };
    Preview: {
      /** @description What it would be sent, whether or not the event matches */
      body: string | null;
      /** @description Why no body could be made */
      error: string | null;
      /** @description Without signatures, and without those whose values are secret */
      headers: {
        [key: string]: string;
      };
      /** @description Whether the endpoint would get the event, by its types, versions, channels and filter */
      matches: boolean;
    };
    PreviewRequest: {
      api_version?: string;
      /** @description The made-up event's */
      channels?: string[];
      data?: unknown;
      /** @description One of the tenant's events. Or make one up, with `type` and `data` */
      event_id?: string;
      /** @description To try in place of the endpoint's. `{}` or null is no filter */
      filter?: unknown;
      subject?: string;
      /** @description To try in place of the endpoint's. Null is none */
      transformation?: string | null;
      type?: string;
    };
    Problem: {
      code: string;
      detail: string;
      errors?: {
        message: string;
        path: string;
      }[];
      status: number;
      title: string;
    } & {
      [key: string]: unknown;
    };
    Receipt: {
      /** Format: date-time */
      accepted_at: string;
      duplicate: boolean;
      endpoint_count: number;
      id: string;
      sequence: number;
    };
    RejectedInput: {
      /** @description The value in base64; in a list, its first 4 KiB */
      bytes: string;
      code: string;
      /** @description As text; in a list, the first 4 KiB of each */
      headers: {
        [key: string]: string;
      };
      id: string;
      /** @description As text; in a list, its first 4 KiB */
      key: string | null;
      origin: {
        offset: number;
        /** @description The name of the outbox, if the record came from one */
        outbox: string | null;
        partition: number;
        /** @description That row's primary key */
        row: string | null;
        /** @description Or its `name` in the sources file */
        topic: string;
      };
      reason: string;
      /** Format: date-time */
      rejected_at: string;
      /** @description Of the value, in bytes */
      size: number;
      /** @description Where it could be read */
      tenant_id: string | null;
      /** @description Its first 4 KiB as text, for reading */
      text: string;
      /** @description The value is longer than `text` */
      truncated: boolean;
    };
    Replay: {
      channel: string | null;
      /** @description The replay is large, and `total` is only what has been counted so far */
      counting: boolean;
      /** Format: date-time */
      created_at: string;
      dry_run: boolean;
      endpoint_id: string;
      event_id: string | null;
      /** @description Dead again, or cancelled */
      failed: number;
      finished_at: string | null;
      /** @description Null for a dry run */
      id: string | null;
      /** @enum {string} */
      include: 'dead' | 'failed' | 'undelivered' | 'missing' | 'succeeded' | 'owed' | 'all';
      since: string | null;
      /** @enum {string} */
      status: 'running' | 'done' | 'cancelled';
      succeeded: number;
      tenant_id: string;
      /** @description Corrected at the end, if deliveries changed their status before their turn */
      total: number;
      type: string | null;
      until: string | null;
    };
    SecretOverlap: {
      /** @description Null if only the present secret signs */
      expires_at: string | null;
    };
    Shaping: {
      /** @description The batch that it was sent in, if any. The body is then its own part of `events` */
      batch?: {
        /** @description Its `webhook-id` */
        id: string;
        /** @description From 1 */
        position: number;
        size: number;
      };
      /** @enum {string} */
      payload: 'full' | 'thin' | 'raw';
      /** @description The version of the endpoint's transformation, if it had one */
      transformation?: number;
    };
    Source: {
      checked_at: string | null;
      /** @description What is wrong, with the cure; a line for each fault */
      error: string | null;
      /** @enum {string} */
      kind: 'event_store' | 'outbox' | 'topic';
      /** @description How far behind it is, in `lag_unit`; null when that is not known */
      lag: number | null;
      /** @enum {string} */
      lag_unit: 'bytes' | 'rows' | 'records';
      /** @description Null for a topic, and for an outbox that is abandoned */
      mode: ('cdc' | 'poll') | null;
      name: string;
      /** @description What its slot keeps on its database's disk */
      retained_wal_bytes: number | null;
      /** @description When its slot, or its publication, was last found lost */
      slot_lost_at: string | null;
      /**
       * @description `stopped`: no relay reports on it. `abandoned`: it left the sources file, and its slot is still there
       * @enum {string}
       */
      state: 'starting' | 'running' | 'failing' | 'stopped' | 'abandoned';
      /** @description Its events of the last 24 hours that matched no endpoint. The event store has those published over HTTP */
      unmatched: {
        count: number;
        /** @description Null if there is none, or its tenant was deleted */
        last: {
          /** Format: date-time */
          accepted_at: string;
          id: string;
          tenant_id: string;
          type: string;
        } | null;
      };
    };
    Tenant: {
      alias: string | null;
      /** Format: date-time */
      created_at: string;
      endpoint_count: number;
      id: string;
      last_accepted_at: string | null;
      /** @description How many events it has ever had */
      last_sequence: number;
      /** @description Its own. Null stands for the install's default */
      limits: {
        events_per_second: number | null;
        max_endpoints: number | null;
      };
      metadata: {
        [key: string]: string;
      } | null;
      name: string | null;
      uid: string | null;
      /** Format: date-time */
      updated_at: string;
    };
    TestReceipt: {
      /** Format: date-time */
      accepted_at: string;
      delivery_id: string;
      duplicate: boolean;
      endpoint_count: number;
      id: string;
      sequence: number;
    };
  };
  responses: never;
  parameters: never;
  requestBodies: never;
  headers: never;
  pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
  listActivity: {
    parameters: {
      query?: {
        /** @description Such as `endpoint.updated` */
        action?: string;
        actor?: string;
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        endpoint_id?: string;
        limit?: number;
        /** @description At or after this time */
        since?: string;
        tenant_id?: string;
        /** @description Before this time */
        until?: string;
      };
    };
    responses: {
      /** @description List who changed what and who saw a secret, newest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['ActivityEntry'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  exportActivity: {
    parameters: {
      query?: {
        /** @description Such as `endpoint.updated` */
        action?: string;
        actor?: string;
        endpoint_id?: string;
        /** @description At or after this time */
        since?: string;
        tenant_id?: string;
        /** @description Before this time */
        until?: string;
      };
    };
    responses: {
      /** @description Export every matching entry of the activity log as CSV */
      200: {
        content: {
          'text/csv': string;
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getAttempt: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get an attempt */
      200: {
        content: {
          'application/json': components['schemas']['LoggedAttempt'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  eraseAnswer: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Erase what the receiver answered to an attempt */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getAudit: {
    responses: {
      /** @description Account for every owed delivery */
      200: {
        content: {
          'application/json': components['schemas']['Audit'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getCaller: {
    responses: {
      /** @description Say whose key or portal token this is */
      200: {
        content: {
          'application/json': components['schemas']['Caller'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  endOwnLink: {
    responses: {
      /** @description End the portal link that makes this request */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listDeadLetters: {
    parameters: {
      query?: {
        /** @description One of the channels that the event was published with */
        channel?: string;
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        /** @description The endpoint that it was owed to */
        endpoint_id?: string;
        /** @description The event's id, or the producer's own where that was hashed */
        event_id?: string;
        limit?: number;
        /** @description Dead for this reason */
        reason?: 'exhausted' | 'client_error' | 'expired' | 'endpoint_disabled';
        /** @description A tag, an event's id, a subject or a delivery's id: all that has it */
        search?: string;
        /** @description Accepted at or after */
        since?: string;
        subject?: string;
        /** @description One of its tags */
        tag?: string;
        tenant_id?: string;
        /** @description A type, or a prefix such as `invoice.*` */
        type?: string;
        /** @description Accepted before */
        until?: string;
      };
    };
    responses: {
      /** @description List the deliveries that were given up, newest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Delivery'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  dismissDeadLetters: {
    parameters: {
      query: {
        endpoint_id: string;
      };
    };
    responses: {
      /** @description Take a deleted endpoint's dead letters off the list */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listDeliveries: {
    parameters: {
      query?: {
        /** @description One of the channels that the event was published with */
        channel?: string;
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        /** @description The endpoint that it was owed to */
        endpoint_id?: string;
        /** @description The event's id, or the producer's own where that was hashed */
        event_id?: string;
        limit?: number;
        /** @description Dead for this reason */
        reason?: 'exhausted' | 'client_error' | 'expired' | 'endpoint_disabled';
        /** @description A tag, an event's id, a subject or a delivery's id: all that has it */
        search?: string;
        /** @description Accepted at or after */
        since?: string;
        status?: 'pending' | 'succeeded' | 'dead' | 'cancelled';
        subject?: string;
        /** @description One of its tags */
        tag?: string;
        tenant_id?: string;
        /** @description A type, or a prefix such as `invoice.*` */
        type?: string;
        /** @description Accepted before */
        until?: string;
      };
    };
    responses: {
      /** @description List deliveries, newest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Delivery'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getDelivery: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get a delivery */
      200: {
        content: {
          'application/json': components['schemas']['Delivery'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listAttempts: {
    parameters: {
      query?: {
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        limit?: number;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description List a delivery's attempts, oldest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Attempt'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getDeliveryBody: {
    parameters: {
      query?: {
        /** @description An attempt's `number`. By default the latest */
        attempt?: number;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get the body that an attempt sent */
      200: {
        content: {
          'application/json': components['schemas']['DeliveryBody'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  cancelDelivery: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Cancel a pending delivery */
      202: {
        content: {
          'application/json': components['schemas']['Delivery'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  replayDelivery: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Send a delivery again */
      202: {
        content: {
          'application/json': components['schemas']['Delivery'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listEndpoints: {
    parameters: {
      query?: {
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        /** @description `failing`: its latest attempt failed */
        health?: 'healthy' | 'failing';
        limit?: number;
        status?: 'enabled' | 'paused' | 'disabled';
        tenant_id?: string;
        uid?: string;
      };
    };
    responses: {
      /** @description List endpoints, oldest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Endpoint'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  createEndpoint: {
    parameters: {
      header?: {
        /** @description The same key and body again give 200 and the same endpoint; another body, 409 */
        'Idempotency-Key'?: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['NewEndpoint'];
      };
    };
    responses: {
      /** @description The endpoint that the same Idempotency-Key made before */
      200: {
        content: {
          'application/json': components['schemas']['CreatedEndpoint'];
        };
      };
      /** @description Create an endpoint */
      201: {
        content: {
          'application/json': components['schemas']['CreatedEndpoint'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getEndpoint: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get an endpoint */
      200: {
        content: {
          'application/json': components['schemas']['Endpoint'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  deleteEndpoint: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Delete an endpoint */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  updateEndpoint: {
    parameters: {
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['EndpointChange'];
      };
    };
    responses: {
      /** @description Change an endpoint */
      200: {
        content: {
          'application/json': components['schemas']['Endpoint'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listEndpointAttempts: {
    parameters: {
      query?: {
        /** @description The id of an attempt: those that follow it in this `order` */
        after?: string;
        /** @description One of the channels that the event was published with */
        channel?: string;
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        limit?: number;
        order?: 'asc' | 'desc';
        /** @description Started at or after */
        since?: string;
        status?: 'succeeded' | 'failed';
        /** @description `none`: no answer came */
        status_class?: 'none' | '1xx' | '2xx' | '3xx' | '4xx' | '5xx';
        /** @description One of the event's tags */
        tag?: string;
        /** @description A type, or a prefix such as `invoice.*`. Repeat it for several */
        type?: string | string[];
        /** @description Started before */
        until?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description List an endpoint's attempts, newest event first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['LoggedAttempt'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  disableEndpoint: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Disable an endpoint */
      200: {
        content: {
          'application/json': components['schemas']['EndpointStatusChange'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  enableEndpoint: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /**
           * @description Also replay its dead letters, and the deliveries that wait for a retry
           * @default false
           */
          replay?: boolean;
          /**
           * Format: date-time
           * @description Replay only the events accepted at or after this time
           */
          since?: string;
        };
      };
    };
    responses: {
      /** @description Enable a paused or disabled endpoint */
      200: {
        content: {
          'application/json': components['schemas']['EndpointStatusChange'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getEndpointHeaders: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Reveal an endpoint's readable headers */
      200: {
        content: {
          'application/json': components['schemas']['EndpointHeaders'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  updateEndpointHeaders: {
    parameters: {
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['HeaderChanges'];
      };
    };
    responses: {
      /** @description Set or remove single headers */
      200: {
        content: {
          'application/json': components['schemas']['Endpoint'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  pauseEndpoint: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Pause an endpoint */
      200: {
        content: {
          'application/json': components['schemas']['EndpointStatusChange'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  previewEndpoint: {
    parameters: {
      header?: {
        /** @description Ignored, since a preview changes nothing */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['PreviewRequest'];
      };
    };
    responses: {
      /** @description See whether an endpoint would get an event, and as what */
      200: {
        content: {
          'application/json': components['schemas']['Preview'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getSecretOverlap: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Say until when the previous secret signs too */
      200: {
        content: {
          'application/json': components['schemas']['SecretOverlap'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  deletePreviousSecret: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description End a rotation's overlap now */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  rotateEndpointSecret: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /**
           * @description How long the old secret signs too
           * @default 24h
           */
          overlap?: string;
          /** @description A secret, or a `whsk_` key for ed25519. Generated by default */
          secret?: string;
          /**
           * @description To change how it signs
           * @enum {string}
           */
          signing?: 'hmac' | 'ed25519';
        };
      };
    };
    responses: {
      /** @description Rotate the signing secret */
      200: {
        content: {
          'application/json': components['schemas']['EndpointSecret'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getEndpointSecret: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Reveal the signing secret, or the public key */
      200: {
        content: {
          'application/json': components['schemas']['EndpointSecret'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getEndpointStats: {
    parameters: {
      query?: {
        /** @description By default the shortest that gives at most 60 periods */
        interval?: '5m' | '1h' | '6h' | '1d';
        /** @description By default a day before `until`. Rounded down to the interval */
        since?: string;
        /** @description Such as `America/Chicago`: where periods of `1d` start at midnight. By default UTC */
        time_zone?: string;
        /** @description By default now. Rounded up to the interval */
        until?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get an endpoint's success rate and latency over time */
      200: {
        content: {
          'application/json': components['schemas']['EndpointStats'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  sendTestEvent: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /** @description By default, the catalog's example */
          data?: unknown;
          /** @description By default, the first type of the catalog that has an example and is subscribed to. A `raw` endpoint gets a ping of the type `surehook.test` */
          type?: string;
        };
      };
    };
    responses: {
      /** @description Send a test event to one endpoint */
      202: {
        content: {
          'application/json': components['schemas']['TestReceipt'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  checkEndpoint: {
    parameters: {
      header?: {
        /** @description Ignored, since a check changes nothing */
        'Idempotency-Key'?: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': components['schemas']['NewEndpoint'];
      };
    };
    responses: {
      /** @description See whether an endpoint could be created */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  createErasure: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
    };
    requestBody: {
      content: {
        'application/json': {
          /**
           * @description Count the events, and erase nothing
           * @default false
           */
          dry_run?: boolean;
          /** @description Or the producer's own, where hashed */
          event_ids?: string[];
          subject?: string;
          tag?: string;
          tenant_id: string;
        };
      };
    };
    responses: {
      /** @description A dry run */
      200: {
        content: {
          'application/json': components['schemas']['Erasure'];
        };
      };
      /** @description Erase one person's events, by subject, tag or ids */
      202: {
        content: {
          'application/json': components['schemas']['Erasure'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getErasure: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get an erasure's receipt */
      200: {
        content: {
          'application/json': components['schemas']['Erasure'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listEventTypes: {
    parameters: {
      query?: {
        /** @description Starts after this name, whether or not a type has it */
        after?: string;
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        include_archived?: boolean;
        limit?: number;
        order?: 'asc' | 'desc';
      };
    };
    responses: {
      /** @description List the catalog of event types */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['EventType'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  createEventType: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description Lists leave it out. Its events flow as before */
          archived?: boolean;
          /** @description Marks it in the portal as on its way out */
          deprecated?: boolean;
          description?: string | null;
          /** @description Refuse events whose `data` breaks the schema */
          enforce?: boolean;
          /** @description The `data` of test events */
          example?: unknown;
          /** @description A JSON object of your own, which every key that reads the catalog sees */
          metadata?: {
            [key: string]: unknown;
          } | null;
          /** @description A JSON Schema of `data`: draft-04 to 2020-12, or as in OpenAPI 3.0 and 3.1 */
          schema?:
            | (
                | {
                    [key: string]: unknown;
                  }
                | boolean
              )
            | null;
          /** @description JSON pointers into `data`, whose values become tags */
          tag_paths?: string[];
          type: string;
        };
      };
    };
    responses: {
      /** @description Add an event type to the catalog */
      201: {
        content: {
          'application/json': components['schemas']['EventType'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getEventType: {
    parameters: {
      path: {
        type: string;
      };
    };
    responses: {
      /** @description Get an event type */
      200: {
        content: {
          'application/json': components['schemas']['EventType'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  putEventType: {
    parameters: {
      path: {
        type: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /** @description Lists leave it out. Its events flow as before */
          archived?: boolean;
          /** @description Marks it in the portal as on its way out */
          deprecated?: boolean;
          description?: string | null;
          /** @description Refuse events whose `data` breaks the schema */
          enforce?: boolean;
          /** @description The `data` of test events */
          example?: unknown;
          /** @description A JSON object of your own, which every key that reads the catalog sees */
          metadata?: {
            [key: string]: unknown;
          } | null;
          /** @description A JSON Schema of `data`: draft-04 to 2020-12, or as in OpenAPI 3.0 and 3.1 */
          schema?:
            | (
                | {
                    [key: string]: unknown;
                  }
                | boolean
              )
            | null;
          /** @description JSON pointers into `data`, whose values become tags */
          tag_paths?: string[];
        };
      };
    };
    responses: {
      /** @description Describe an event type */
      200: {
        content: {
          'application/json': components['schemas']['EventType'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  deleteEventType: {
    parameters: {
      path: {
        type: string;
      };
    };
    responses: {
      /** @description Take an event type out of the catalog */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  updateEventType: {
    parameters: {
      path: {
        type: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /** @description Lists leave it out. Its events flow as before */
          archived?: boolean;
          /** @description Marks it in the portal as on its way out */
          deprecated?: boolean;
          description?: string | null;
          /** @description Refuse events whose `data` breaks the schema */
          enforce?: boolean;
          /** @description The `data` of test events */
          example?: unknown;
          /** @description A JSON object of your own, which every key that reads the catalog sees */
          metadata?: {
            [key: string]: unknown;
          } | null;
          /** @description A JSON Schema of `data`: draft-04 to 2020-12, or as in OpenAPI 3.0 and 3.1 */
          schema?:
            | (
                | {
                    [key: string]: unknown;
                  }
                | boolean
              )
            | null;
          /** @description JSON pointers into `data`, whose values become tags */
          tag_paths?: string[];
        };
      };
    };
    responses: {
      /** @description Change some of an event type's fields */
      200: {
        content: {
          'application/json': components['schemas']['EventType'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listEvents: {
    parameters: {
      query?: {
        after_sequence?: number;
        before_sequence?: number;
        /** @description One of the channels that the event was published with */
        channel?: string;
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        /** @description Adds to each event what is stored beside its body */
        details?: boolean;
        /** @description The endpoint that it was owed to */
        endpoint_id?: string;
        limit?: number;
        order?: 'asc' | 'desc';
        /** @description The producer's own id, whether or not it had to be hashed */
        original_id?: string;
        /** @description Accepted at or after */
        since?: string;
        /** @description With `endpoint_id`: where its delivery stands */
        status?: 'pending' | 'succeeded' | 'dead' | 'cancelled';
        subject?: string;
        /** @description One of its tags */
        tag?: string;
        /** @description The admin must give it, or `endpoint_id` */
        tenant_id?: string;
        /** @description A type, or a prefix such as `invoice.*`. Repeat it for several */
        type?: string | string[];
        /** @description Accepted before */
        until?: string;
        /** @description If there is no event yet, how long to wait for one, such as `30s`; at most `60s` */
        wait?: string;
      };
    };
    responses: {
      /** @description Read a tenant's events, oldest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Event'][];
            has_more: boolean;
            /** @description Given on the last page too, to resume from */
            next_cursor: string;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  publishEvent: {
    parameters: {
      query?: {
        /** @description `tenant_id` is a name that `GET /v1/tenant-lookup/{id}` would find, or else the answer is 404 */
        find_tenant?: boolean;
      };
      header?: {
        /** @description The event's id, if the body has none */
        'Idempotency-Key'?: string;
        /** @description The trace to continue */
        traceparent?: string;
      };
    };
    requestBody: {
      content: {
        'application/json': components['schemas']['NewEvent'];
      };
    };
    responses: {
      /** @description The event was accepted before */
      200: {
        content: {
          'application/json': components['schemas']['Receipt'];
        };
      };
      /** @description Publish an event */
      202: {
        content: {
          'application/json': components['schemas']['Receipt'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getEvent: {
    parameters: {
      query?: {
        /** @description For the admin, when several tenants have an event with this id */
        tenant_id?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get an event's full body */
      200: {
        content: {
          'application/json': components['schemas']['Event'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listEventAttempts: {
    parameters: {
      query?: {
        /** @description The id of an attempt: those that follow it in this `order` */
        after?: string;
        /** @description One of the channels that the event was published with */
        channel?: string;
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        /** @description The endpoint that it was owed to */
        endpoint_id?: string;
        limit?: number;
        order?: 'asc' | 'desc';
        /** @description Started at or after */
        since?: string;
        status?: 'succeeded' | 'failed';
        /** @description `none`: no answer came */
        status_class?: 'none' | '1xx' | '2xx' | '3xx' | '4xx' | '5xx';
        /** @description One of the event's tags */
        tag?: string;
        tenant_id?: string;
        /** @description A type, or a prefix such as `invoice.*`. Repeat it for several */
        type?: string | string[];
        /** @description Started before */
        until?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description List an event's attempts to all its endpoints, newest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['LoggedAttempt'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listEventDeliveries: {
    parameters: {
      query?: {
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        limit?: number;
        /** @description For the admin, when several tenants have an event with this id */
        tenant_id?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description List an event's deliveries, tried or not */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Delivery'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  publishBatch: {
    parameters: {
      query?: {
        /** @description `tenant_id` is a name that `GET /v1/tenant-lookup/{id}` would find, or else the answer is 404 */
        find_tenant?: boolean;
      };
      header?: {
        /** @description Each event that has no id gets one from this key and its place in the batch */
        'Idempotency-Key'?: string;
        /** @description The trace to continue */
        traceparent?: string;
      };
    };
    requestBody: {
      content: {
        'application/json': {
          events: components['schemas']['NewEvent'][];
        };
      };
    };
    responses: {
      /** @description Publish up to 1,000 events, all or none */
      202: {
        content: {
          'application/json': {
            data: components['schemas']['Receipt'][];
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listKeys: {
    parameters: {
      query?: {
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        /** @description The keys that are confined to it. A tenant must give it */
        endpoint_id?: string;
        limit?: number;
        tenant_id?: string;
      };
    };
    responses: {
      /** @description List keys, oldest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Key'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  createKey: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
    };
    requestBody: {
      content: {
        'application/json': {
          description?: string | null;
          /** @description Confines a `read` key to this endpoint's events */
          endpoint_id?: string | null;
          expires_at?: string | null;
          /** @description Who holds it, as the activity log will name them */
          name?: string | null;
          /** @enum {string} */
          role: 'admin' | 'support' | 'publish' | 'tenant' | 'read';
          /** @description A `publish` key with none may publish for every tenant */
          tenant_id?: string | null;
        };
      };
    };
    responses: {
      /** @description Create a key */
      201: {
        content: {
          'application/json': components['schemas']['CreatedKey'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getKey: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get a key's role and tenant */
      200: {
        content: {
          'application/json': components['schemas']['Key'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  deleteKey: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Delete a key, with effect at once */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listRejectedInputs: {
    parameters: {
      query?: {
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        limit?: number;
        /** @description The name of a topic or an outbox */
        source?: string;
        tenant_id?: string;
      };
    };
    responses: {
      /** @description List the Kafka records and outbox rows that were no valid event, newest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['RejectedInput'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getRejectedInput: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get a rejected input, with all its bytes */
      200: {
        content: {
          'application/json': components['schemas']['RejectedInput'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  deleteRejectedInput: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Discard a rejected input */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  retryRejectedInput: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Read a rejected input again, by today's sources file and catalog */
      202: {
        content: {
          'application/json': components['schemas']['Receipt'];
        };
      };
      /** @description Its source's `where` leaves it out: it leaves the list, and makes no event */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listReplays: {
    parameters: {
      query?: {
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        endpoint_id?: string;
        limit?: number;
        status?: 'running' | 'done' | 'cancelled';
        tenant_id?: string;
      };
    };
    responses: {
      /** @description List bulk replays, newest first */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Replay'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  createReplay: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
    };
    requestBody: {
      content: {
        'application/json': {
          /** @description Events that were published with this channel */
          channel?: string;
          /**
           * @description Only count
           * @default false
           */
          dry_run?: boolean;
          endpoint_id: string;
          /** @description This event alone. With `all`, it need not have been owed to the endpoint */
          event_id?: string;
          /**
           * @description `dead`: dead letters. `failed`: those, and deliveries that wait for a retry. `undelivered`: all that is owed and has not succeeded, even if it was cancelled. `missing`: what it subscribes to and was never sent, since it was disabled or did not exist. `succeeded`: what it has received. `owed`: all that it was owed. `all`: every event that the endpoint was owed or subscribes to, even from before it existed
           * @default dead
           * @enum {string}
           */
          include?: 'dead' | 'failed' | 'undelivered' | 'missing' | 'succeeded' | 'owed' | 'all';
          /**
           * Format: date-time
           * @description Events accepted at or after this time
           */
          since?: string;
          tenant_id?: string;
          /** @description An event type, or a pattern such as `invoice.*` */
          type?: string;
          /**
           * Format: date-time
           * @description Events accepted before this time
           */
          until?: string;
        };
      };
    };
    responses: {
      /** @description A dry run */
      200: {
        content: {
          'application/json': components['schemas']['Replay'];
        };
      };
      /** @description Replay many of an endpoint's deliveries */
      202: {
        content: {
          'application/json': components['schemas']['Replay'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getReplay: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get a bulk replay's progress */
      200: {
        content: {
          'application/json': components['schemas']['Replay'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  cancelReplay: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Stop a bulk replay */
      200: {
        content: {
          'application/json': components['schemas']['Replay'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  signOut: {
    responses: {
      /** @description End the caller's single sign-on session */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listSources: {
    responses: {
      /** @description List the event store, the outboxes and the topics, with the state and lag of each */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Source'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  lookUpTenant: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Find a tenant by a second name */
      200: {
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  listTenants: {
    parameters: {
      query?: {
        /** @description Starts after this id or alias, whether or not a tenant has it */
        after?: string;
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        limit?: number;
        order?: 'asc' | 'desc';
        /** @description Part of the id, the name, the uid or the alias, in any case */
        search?: string;
        /** @description By `alias`, the id stands in for a tenant that has none */
        sort?: 'id' | 'alias';
      };
    };
    responses: {
      /** @description List tenants by id */
      200: {
        content: {
          'application/json': {
            data: components['schemas']['Tenant'][];
            has_more: boolean;
            next_cursor: string | null;
          };
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  createTenant: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /** @description A second id, such as the one it had in another system. Kept if it is not given */
          alias?: string;
          /** @description Replaced whole if given, and kept if not. Null restores the defaults */
          limits?: {
            /**
             * @description New events over HTTP; past it a publish gets 429. Null for `SUREHOOK_MAX_EVENTS_PER_SECOND`
             * @default null
             */
            events_per_second?: number | null;
            /**
             * @description Null for `SUREHOOK_MAX_ENDPOINTS`
             * @default null
             */
            max_endpoints?: number | null;
          } | null;
          /**
           * @description Text of your own, which Surehook only keeps
           * @default null
           */
          metadata?: {
            [key: string]: string;
          } | null;
          /** @default null */
          name?: string | null;
          /** @description Your own name for it, which may change. Kept if it is not given */
          uid?: string | null;
        };
      };
    };
    responses: {
      /** @description Create a tenant under its second names */
      201: {
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  getTenant: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Get a tenant */
      200: {
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  putTenant: {
    parameters: {
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /** @description A second id, such as the one it had in another system. Kept if it is not given */
          alias?: string;
          /** @description Replaced whole if given, and kept if not. Null restores the defaults */
          limits?: {
            /**
             * @description New events over HTTP; past it a publish gets 429. Null for `SUREHOOK_MAX_EVENTS_PER_SECOND`
             * @default null
             */
            events_per_second?: number | null;
            /**
             * @description Null for `SUREHOOK_MAX_ENDPOINTS`
             * @default null
             */
            max_endpoints?: number | null;
          } | null;
          /**
           * @description Text of your own, which Surehook only keeps
           * @default null
           */
          metadata?: {
            [key: string]: string;
          } | null;
          /** @default null */
          name?: string | null;
          /** @description Your own name for it, which may change. Kept if it is not given */
          uid?: string | null;
        };
      };
    };
    responses: {
      /** @description Create a tenant, or replace its details and limits */
      200: {
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  deleteTenant: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description Erase a tenant */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  updateTenant: {
    parameters: {
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /** @description A second id, such as the one it had in another system. Kept if it is not given */
          alias?: string;
          /** @description Replaced whole if given, and kept if not. Null restores the defaults */
          limits?: {
            /**
             * @description New events over HTTP; past it a publish gets 429. Null for `SUREHOOK_MAX_EVENTS_PER_SECOND`
             * @default null
             */
            events_per_second?: number | null;
            /**
             * @description Null for `SUREHOOK_MAX_ENDPOINTS`
             * @default null
             */
            max_endpoints?: number | null;
          } | null;
          /** @description Text of your own, which Surehook only keeps */
          metadata?: {
            [key: string]: string;
          } | null;
          name?: string | null;
          /** @description Your own name for it, which may change. Kept if it is not given */
          uid?: string | null;
        };
      };
    };
    responses: {
      /** @description Change some of a tenant's details */
      200: {
        content: {
          'application/json': components['schemas']['Tenant'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  createPortalLink: {
    parameters: {
      header?: {
        /** @description For 24 hours, the same key and body give the first answer again; another body, 409 */
        'Idempotency-Key'?: string;
      };
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /** @description Who gets the link, as the activity log will name them */
          actor?: string;
          /**
           * @description With false, a tenant that is new or was erased gives 404
           * @default true
           */
          create_tenant?: boolean;
          /** @default 1h */
          lifetime?: string;
          /**
           * @description Acts as a `read` key, not as a `tenant` key
           * @default false
           */
          read_only?: boolean;
        };
      };
    };
    responses: {
      /** @description Create a short-lived link to the portal */
      201: {
        content: {
          'application/json': components['schemas']['PortalLink'];
        };
      };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
  endPortalLinks: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description End all of a tenant's portal links at once */
      204: { content?: never };
      /** @description A problem */
      default: {
        content: {
          'application/problem+json': components['schemas']['Problem'];
        };
      };
    };
  };
}
