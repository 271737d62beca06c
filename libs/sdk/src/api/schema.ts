// Generated from the OpenAPI document by `npm run generate`. Do not edit.

export interface paths {
  '/v1/caller': {
    /**
     * Say whose key or portal token this is
     * @description Keys: admin, tenant, read.
     */
    get: operations['getCaller'];
  };
  '/v1/endpoints': {
    /**
     * List endpoints, oldest first
     * @description Keys: admin, tenant, read.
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
     * @description Keys: admin, tenant, read.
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
  '/v1/endpoints/{id}/previous-secret': {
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
     * Reveal the signing secret
     * @description Keys: admin, tenant.
     */
    get: operations['getEndpointSecret'];
  };
  '/v1/endpoints/{id}/test': {
    /**
     * Send a test event to one endpoint
     * @description It is tried once, even if the endpoint is paused or disabled, and never counts against its health.
     *
     *     Keys: admin, tenant.
     */
    post: operations['sendTestEvent'];
  };
  '/v1/event-types': {
    /**
     * List the catalog of event types
     * @description Keys: admin, tenant, read.
     */
    get: operations['listEventTypes'];
  };
  '/v1/event-types/{type}': {
    /**
     * Get an event type
     * @description Keys: admin, tenant, read.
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
  };
  '/v1/events': {
    /**
     * Publish an event
     * @description Answers 202 after the commit, 200 for a repeat, and 409 for a known id with another type or data. Also takes CloudEvents in binary, structured and batch mode, with a `tenantid` extension.
     *
     *     Keys: admin, publish.
     */
    post: operations['publishEvent'];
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
     * @description Keys: admin.
     */
    get: operations['listKeys'];
    /**
     * Create a key
     * @description Only its hash is kept. The tenant is created if it is new.
     *
     *     Keys: admin.
     */
    post: operations['createKey'];
  };
  '/v1/keys/{id}': {
    /**
     * Get a key's role and tenant
     * @description Keys: admin.
     */
    get: operations['getKey'];
    /**
     * Delete a key, with effect at once
     * @description Keys: admin.
     */
    delete: operations['deleteKey'];
  };
  '/v1/rejected-inputs': {
    /**
     * List the Kafka records and outbox rows that were no valid event, newest first
     * @description Keys: admin.
     */
    get: operations['listRejectedInputs'];
  };
  '/v1/rejected-inputs/{id}': {
    /**
     * Get a rejected input, with all its bytes
     * @description Keys: admin.
     */
    get: operations['getRejectedInput'];
    /**
     * Discard a rejected input
     * @description Keys: admin.
     */
    delete: operations['deleteRejectedInput'];
  };
  '/v1/rejected-inputs/{id}/retry': {
    /**
     * Read a rejected input again, by today's sources file and catalog
     * @description Once accepted it leaves the list. Otherwise it stays, and the answer is that of a failed publish.
     *
     *     Keys: admin.
     */
    post: operations['retryRejectedInput'];
  };
  '/v1/tenants': {
    /**
     * List tenants by id
     * @description Keys: admin.
     */
    get: operations['listTenants'];
  };
  '/v1/tenants/{id}': {
    /**
     * Get a tenant
     * @description Keys: admin.
     */
    get: operations['getTenant'];
    /**
     * Create a tenant, or replace its details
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
  };
  '/v1/tenants/{id}/portal-links': {
    /**
     * Create a short-lived link to the portal
     * @description The token is also a key to the API. The tenant is created if it is new.
     *
     *     Keys: admin.
     */
    post: operations['createPortalLink'];
  };
}
export type webhooks = Record<string, never>;
export interface components {
  schemas: {
    Caller: {
      /** @enum {string} */
      role: 'admin' | 'tenant' | 'read';
      /** @description Null for the admin */
      tenant_id: string | null;
    };
    CreatedEndpoint: {
      api_versions: string[] | null;
      /** Format: date-time */
      created_at: string;
      description: string | null;
      disabled_reason: string | null;
      event_types: string[] | null;
      has_credentials: boolean;
      header_names: string[];
      health: {
        /** @description Deliveries that are due, and that it cannot take yet */
        backlog: number;
        failing_since: string | null;
        /** @description Failed attempts since the last success */
        failure_streak: number;
        last_error: string | null;
        last_status_code: number | null;
        waiting_on: ('paused' | 'retry_after' | 'breaker' | 'rate_limit' | 'concurrency') | null;
      };
      id: string;
      legacy_signature: {
        /** @enum {string} */
        encoding: 'hex' | 'base64';
        header: string;
        prefix?: string;
      } | null;
      max_concurrency: number;
      notify_emails: string[];
      /** @enum {string} */
      payload: 'full' | 'thin' | 'raw';
      previous_expires_at: string | null;
      /** @description Signs too, during a rotation */
      previous_secret: string | null;
      rate_limit: number | null;
      secret: string;
      /** @description The same key as `whsec_...`, for Standard Webhooks libraries */
      standard_secret: string;
      /** @enum {string} */
      status: 'enabled' | 'paused' | 'disabled';
      tenant_id: string;
      timeout: string | null;
      /** Format: date-time */
      updated_at: string;
      /** @description With no credentials */
      url: string;
    };
    CreatedKey: {
      /** Format: date-time */
      created_at: string;
      description: string | null;
      id: string;
      /** @description Shown this once */
      key: string;
      /** @enum {string} */
      role: 'publish' | 'tenant' | 'read';
      tenant_id: string | null;
    };
    Endpoint: {
      api_versions: string[] | null;
      /** Format: date-time */
      created_at: string;
      description: string | null;
      disabled_reason: string | null;
      event_types: string[] | null;
      has_credentials: boolean;
      header_names: string[];
      health: {
        /** @description Deliveries that are due, and that it cannot take yet */
        backlog: number;
        failing_since: string | null;
        /** @description Failed attempts since the last success */
        failure_streak: number;
        last_error: string | null;
        last_status_code: number | null;
        waiting_on: ('paused' | 'retry_after' | 'breaker' | 'rate_limit' | 'concurrency') | null;
      };
      id: string;
      legacy_signature: {
        /** @enum {string} */
        encoding: 'hex' | 'base64';
        header: string;
        prefix?: string;
      } | null;
      max_concurrency: number;
      notify_emails: string[];
      /** @enum {string} */
      payload: 'full' | 'thin' | 'raw';
      rate_limit: number | null;
      /** @enum {string} */
      status: 'enabled' | 'paused' | 'disabled';
      tenant_id: string;
      timeout: string | null;
      /** Format: date-time */
      updated_at: string;
      /** @description With no credentials */
      url: string;
    };
    EndpointChange: {
      /** @description All by default */
      api_versions?: string[] | null;
      description?: string | null;
      /** @description Types, or prefixes such as `invoice.*`. All by default */
      event_types?: string[] | null;
      /** @description Sent with each webhook. The values are encrypted, and never shown again */
      headers?: {
        [key: string]: string;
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
      notify_emails?: string[];
      /**
       * @description `thin` has no `data`; `raw` is `data` alone
       * @enum {string}
       */
      payload?: 'full' | 'thin' | 'raw';
      /** @description Attempts a second */
      rate_limit?: number | null;
      /** @description For the whole attempt, such as `15s` */
      timeout?: string | null;
      /** @description Credentials in it are sent as Basic authorization, and never shown again */
      url?: string;
    };
    EndpointSecret: {
      previous_expires_at: string | null;
      /** @description Signs too, during a rotation */
      previous_secret: string | null;
      secret: string;
      /** @description The same key as `whsec_...`, for Standard Webhooks libraries */
      standard_secret: string;
    };
    EventType: {
      description: string | null;
      enforce: boolean;
      example: unknown;
      schema:
        | (
            | {
                [key: string]: unknown;
              }
            | boolean
          )
        | null;
      type: string;
      /** Format: date-time */
      updated_at: string;
    };
    Key: {
      /** Format: date-time */
      created_at: string;
      description: string | null;
      id: string;
      /** @enum {string} */
      role: 'publish' | 'tenant' | 'read';
      tenant_id: string | null;
    };
    NewEndpoint: {
      /** @description All by default */
      api_versions?: string[] | null;
      description?: string | null;
      /** @description Types, or prefixes such as `invoice.*`. All by default */
      event_types?: string[] | null;
      /** @description Sent with each webhook. The values are encrypted, and never shown again */
      headers?: {
        [key: string]: string;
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
      notify_emails?: string[];
      /**
       * @description `thin` has no `data`; `raw` is `data` alone
       * @enum {string}
       */
      payload?: 'full' | 'thin' | 'raw';
      /** @description Attempts a second */
      rate_limit?: number | null;
      /** @description An existing secret to keep signing with; generated by default */
      secret?: string;
      /** @description Implied by a tenant's key */
      tenant_id?: string;
      /** @description For the whole attempt, such as `15s` */
      timeout?: string | null;
      /** @description Credentials in it are sent as Basic authorization, and never shown again */
      url: string;
    };
    NewEvent: {
      api_version?: string | null;
      created?: string | null;
      /** @description Any JSON value, up to 1 MiB; kept byte for byte */
      data: unknown;
      /** @description Unique within the tenant; a repeat is not delivered again */
      id?: string | null;
      /** @description What the event is about, such as the id of an invoice */
      subject?: string | null;
      /** @description Lets receivers discard stale state */
      subject_version?: number | null;
      tenant_id: string;
      type: string;
    };
    PortalLink: {
      /** Format: date-time */
      expires_at: string;
      token: string;
      url: string;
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
      /** @description As text */
      headers: {
        [key: string]: string;
      };
      id: string;
      /** @description As text */
      key: string | null;
      origin: {
        offset: number;
        /** @description The name of the outbox, if the record came from one */
        outbox: string | null;
        partition: number;
        /** @description That row's primary key */
        row: string | null;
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
    };
    Tenant: {
      /** Format: date-time */
      created_at: string;
      endpoint_count: number;
      id: string;
      last_accepted_at: string | null;
      /** @description How many events it has ever had */
      last_sequence: number;
      metadata: {
        [key: string]: string;
      } | null;
      name: string | null;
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
    requestBody: {
      content: {
        'application/json': components['schemas']['NewEndpoint'];
      };
    };
    responses: {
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
      204: {};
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
  deletePreviousSecret: {
    parameters: {
      path: {
        id: string;
      };
    };
    responses: {
      /** @description End a rotation's overlap now */
      204: {};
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
          /** @description Generated by default */
          secret?: string;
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
      /** @description Reveal the signing secret */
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
  sendTestEvent: {
    parameters: {
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
          /** @description By default, the catalog's example */
          data?: unknown;
          /** @description By default, the first type of the catalog that has an example and is subscribed to */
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
  listEventTypes: {
    parameters: {
      query?: {
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        limit?: number;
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
          /** @default null */
          description?: string | null;
          /**
           * @description Refuse events whose `data` breaks the schema
           * @default false
           */
          enforce?: boolean;
          /** @description The `data` of test events */
          example?: unknown;
          /**
           * @description A JSON Schema of `data`: 2020-12, 2019-09 or draft-07
           * @default null
           */
          schema?:
            | (
                | {
                    [key: string]: unknown;
                  }
                | boolean
              )
            | null;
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
      204: {};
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
  publishBatch: {
    parameters: {
      header?: {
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
    requestBody: {
      content: {
        'application/json': {
          description?: string | null;
          /** @enum {string} */
          role: 'publish' | 'tenant' | 'read';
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
      204: {};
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
      204: {};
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
        /** @description The `next_cursor` of the page before */
        cursor?: string;
        limit?: number;
        /** @description Part of the id or the name, in any case */
        search?: string;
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
          /**
           * @description Text of your own, which Surehook only keeps
           * @default null
           */
          metadata?: {
            [key: string]: string;
          } | null;
          /** @default null */
          name?: string | null;
        };
      };
    };
    responses: {
      /** @description Create a tenant, or replace its details */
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
      204: {};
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
      path: {
        id: string;
      };
    };
    requestBody?: {
      content: {
        'application/json': {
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
}
