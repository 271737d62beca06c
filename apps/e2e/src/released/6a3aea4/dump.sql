

SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA surehook;

CREATE SCHEMA surehook_control;

CREATE SCHEMA surehook_delivery;

CREATE SCHEMA surehook_history;

CREATE SCHEMA surehook_ingest;

CREATE SCHEMA surehook_recovery;

CREATE SCHEMA surehook_relay;

CREATE FUNCTION surehook.delivery_state(to_endpoint integer, at_sequence bigint) RETURNS TABLE(status text, reason text, next_attempt_at timestamp with time zone, tried boolean)
    LANGUAGE sql STABLE
    AS $$
        SELECT coalesce(d.status, CASE WHEN r.cancel THEN 'cancelled' ELSE 'pending' END),
               d.reason, d.next_attempt_at, d.run IS NOT NULL
        FROM (SELECT) one
        LEFT JOIN LATERAL (SELECT run, cancel FROM surehook.replay_items
                           WHERE endpoint = to_endpoint AND sequence = at_sequence ORDER BY run DESC LIMIT 1) r ON true
        LEFT JOIN LATERAL (SELECT * FROM surehook.deliveries
                           WHERE endpoint = to_endpoint AND sequence = at_sequence AND run >= coalesce(r.run, 1) LIMIT 1) d ON true
      $$;

CREATE FUNCTION surehook.note_key_uses(ids text[]) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
        UPDATE surehook_control.keys SET last_used_at = now()
        WHERE id IN (SELECT id FROM surehook_control.keys WHERE id = ANY(ids) FOR NO KEY UPDATE SKIP LOCKED)
      $$;

CREATE FUNCTION surehook.record_activity(text, text, text, text, text, text, text, text, text, json) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
        INSERT INTO surehook_control.activity
          (id, actor, role, ip, forwarded_for, action, tenant_id, endpoint_id, target_id, changes, generation)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10,
          coalesce((SELECT generation FROM surehook_control.tenants WHERE id = $7), 0))
      $_$;

CREATE FUNCTION surehook.sequence_at(feed integer, moment timestamp with time zone) RETURNS bigint
    LANGUAGE plpgsql STABLE STRICT
    AS $$
        DECLARE
          low bigint := 1;
          high bigint := coalesce((SELECT max(sequence) FROM surehook.events WHERE stream = feed), 0) + 1;
          middle bigint;
        BEGIN
          WHILE low < high LOOP
            middle := (low + high) / 2;
            IF (SELECT accepted_at < moment FROM surehook.events
                WHERE stream = feed AND sequence >= middle ORDER BY sequence LIMIT 1)
            THEN low := middle + 1;
            ELSE high := middle;
            END IF;
          END LOOP;
          RETURN low;
        END
      $$;

CREATE FUNCTION surehook.set_first_status(integer, text) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $_$
        INSERT INTO surehook_recovery.endpoint_states (endpoint, status, disabled_reason)
        SELECT endpoint, $2, CASE WHEN $2 = 'disabled' THEN 'manual' END
        FROM surehook_control.endpoints WHERE endpoint = $1 AND created_at = now()
      $_$;

CREATE FUNCTION surehook_ingest.begin_period(next integer) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
        DECLARE
          name text := 'surehook_ingest.events_' || -next;
        BEGIN
          INSERT INTO surehook_ingest.periods (period, began_at) VALUES (next, clock_timestamp());
          EXECUTE format('CREATE TABLE %s (LIKE surehook_ingest.events_loose INCLUDING INDEXES INCLUDING STORAGE INCLUDING COMPRESSION)
                          WITH (toast_tuple_target = 128)', name);
          EXECUTE format('ALTER TABLE surehook_ingest.events ATTACH PARTITION %s FOR VALUES FROM (%s) TO (%s)', name, next, next + 1);
          -- No insert names a period. This waits for those that are under way, so none reaches a period that has ended.
          EXECUTE format('ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN period SET DEFAULT %s', next);
          UPDATE surehook_ingest.periods SET ended_at = clock_timestamp() WHERE period = next + 1;
        END
      $$;

CREATE FUNCTION surehook_ingest.drop_period(old integer) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
        BEGIN
          DELETE FROM surehook_ingest.periods WHERE period = old AND ended_at IS NOT NULL;
          IF FOUND THEN EXECUTE format('DROP TABLE surehook_ingest.events_%s', -old); END IF;
        END
      $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE surehook_history.attempts (
    sequence bigint NOT NULL,
    started_at timestamp with time zone NOT NULL,
    endpoint integer NOT NULL,
    run integer NOT NULL,
    attempt integer NOT NULL,
    duration_ms integer NOT NULL,
    status_code integer,
    test boolean DEFAULT false NOT NULL,
    error text,
    response_body text,
    url text NOT NULL,
    traceparent text NOT NULL,
    shaping text,
    response_truncated boolean DEFAULT false NOT NULL
);

CREATE VIEW surehook.attempts AS
 SELECT attempts.sequence,
    attempts.started_at,
    attempts.endpoint,
    attempts.run,
    attempts.attempt,
    attempts.duration_ms,
    attempts.status_code,
    attempts.test,
    attempts.error,
    attempts.response_body,
    attempts.url,
    attempts.traceparent,
    attempts.shaping,
    attempts.response_truncated
   FROM surehook_history.attempts;

CREATE TABLE surehook_delivery.backlog (
    sequence bigint NOT NULL,
    run_started_at timestamp with time zone NOT NULL,
    endpoint integer NOT NULL,
    stream integer NOT NULL,
    run integer NOT NULL,
    attempt integer NOT NULL,
    client_errors integer NOT NULL,
    tried boolean NOT NULL,
    traceparent text NOT NULL,
    test boolean DEFAULT false NOT NULL,
    batch text
);

CREATE TABLE surehook_delivery.held_jobs (
    sequence bigint NOT NULL,
    run_started_at timestamp with time zone NOT NULL,
    endpoint integer NOT NULL,
    stream integer NOT NULL,
    run integer NOT NULL,
    attempt integer NOT NULL,
    client_errors integer NOT NULL,
    traceparent text NOT NULL,
    ordering text NOT NULL
);

CREATE VIEW surehook.backlog AS
 SELECT backlog.sequence,
    backlog.run_started_at,
    backlog.endpoint,
    backlog.stream,
    backlog.run,
    backlog.attempt,
    backlog.client_errors,
    backlog.tried,
    backlog.traceparent
   FROM surehook_delivery.backlog
UNION ALL
 SELECT held_jobs.sequence,
    held_jobs.run_started_at,
    held_jobs.endpoint,
    held_jobs.stream,
    held_jobs.run,
    held_jobs.attempt,
    held_jobs.client_errors,
    (held_jobs.attempt > 1) AS tried,
    held_jobs.traceparent
   FROM surehook_delivery.held_jobs;

CREATE TABLE surehook_control.endpoints (
    endpoint integer NOT NULL,
    id text NOT NULL,
    tenant_id text NOT NULL,
    url text NOT NULL,
    description text,
    event_types text[],
    api_versions text[],
    payload text DEFAULT 'full'::text NOT NULL,
    legacy_signature jsonb,
    timeout_ms integer,
    max_concurrency integer DEFAULT 16 NOT NULL,
    rate_limit double precision,
    notify_emails text[] DEFAULT '{}'::text[] NOT NULL,
    sealed text,
    header_names text[] DEFAULT '{}'::text[] NOT NULL,
    has_credentials boolean DEFAULT false NOT NULL,
    idempotency_key text,
    version integer DEFAULT 1 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    deleted_at timestamp with time zone,
    channels text[],
    filter text,
    transformation_version integer,
    ordering text DEFAULT 'none'::text NOT NULL,
    batch jsonb,
    transformation text,
    header_prefix text,
    signing text DEFAULT 'hmac'::text NOT NULL,
    destination text DEFAULT 'http'::text NOT NULL,
    options jsonb,
    transformation_draft text,
    uid text,
    metadata text,
    auth_type text,
    public_key text,
    tls jsonb
);

CREATE VIEW surehook.certificates AS
 SELECT e.endpoint,
    c.part,
    c.subject,
    (c.expires_at)::timestamp with time zone AS expires_at
   FROM surehook_control.endpoints e,
    LATERAL ( VALUES ('cert'::text,(e.tls ->> 'subject'::text),(e.tls ->> 'expires_at'::text)), ('ca'::text,(e.tls ->> 'ca_subject'::text),(e.tls ->> 'ca_expires_at'::text))) c(part, subject, expires_at)
  WHERE ((e.tls IS NOT NULL) AND (e.deleted_at IS NULL) AND (c.expires_at IS NOT NULL));

CREATE TABLE surehook_history.deliveries (
    sequence bigint NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    next_attempt_at timestamp with time zone,
    endpoint integer NOT NULL,
    stream integer NOT NULL,
    run integer NOT NULL,
    attempt integer NOT NULL,
    status text NOT NULL,
    reason text
);

CREATE VIEW surehook.deliveries AS
 SELECT deliveries.sequence,
    deliveries.updated_at,
    deliveries.next_attempt_at,
    deliveries.endpoint,
    deliveries.stream,
    deliveries.run,
    deliveries.attempt,
    deliveries.status,
    deliveries.reason
   FROM surehook_history.deliveries
  WHERE (deliveries.run > 0);

CREATE TABLE surehook_recovery.dismissed_endpoints (
    endpoint integer NOT NULL
);

CREATE VIEW surehook.dismissed_endpoints AS
 SELECT dismissed_endpoints.endpoint
   FROM surehook_recovery.dismissed_endpoints;

CREATE TABLE surehook_control.ended_links (
    id text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE VIEW surehook.ended_links AS
 SELECT ended_links.id
   FROM surehook_control.ended_links;

CREATE TABLE surehook_delivery.holds (
    endpoint integer NOT NULL,
    backlog bigint DEFAULT 0 NOT NULL,
    waiting_on text NOT NULL,
    retry_after_until timestamp with time zone
)
WITH (fillfactor='30');

CREATE TABLE surehook_recovery.endpoint_states (
    endpoint integer NOT NULL,
    status text DEFAULT 'enabled'::text NOT NULL,
    disabled_reason text,
    enabled_at timestamp with time zone,
    enable_replay_id text,
    failure_streak integer DEFAULT 0 NOT NULL,
    failing_since timestamp with time zone,
    last_error text,
    last_status_code integer,
    last_response_body text,
    succeeded_at timestamp with time zone,
    folded_at timestamp with time zone,
    folded_keys text[] DEFAULT '{}'::text[] NOT NULL,
    told text,
    untold_dead integer DEFAULT 0 NOT NULL,
    untold_dead_since timestamp with time zone,
    told_dead_at timestamp with time zone,
    hold_lifted_at timestamp with time zone
)
WITH (fillfactor='50');

CREATE VIEW surehook.endpoint_health AS
 SELECT e.endpoint,
    COALESCE(s.status, 'enabled'::text) AS status,
    s.disabled_reason,
    COALESCE(s.failure_streak, 0) AS failure_streak,
    s.failing_since,
    s.last_error,
    s.last_status_code,
    COALESCE(h.backlog, (0)::bigint) AS backlog,
    h.waiting_on
   FROM ((surehook_control.endpoints e
     LEFT JOIN surehook_recovery.endpoint_states s ON ((s.endpoint = e.endpoint)))
     LEFT JOIN surehook_delivery.holds h ON ((h.endpoint = e.endpoint)));

CREATE VIEW surehook.endpoint_states AS
 SELECT endpoint_states.endpoint,
    endpoint_states.status,
    endpoint_states.disabled_reason,
    endpoint_states.enabled_at,
    endpoint_states.enable_replay_id,
    endpoint_states.failure_streak,
    endpoint_states.failing_since,
    endpoint_states.last_error,
    endpoint_states.last_status_code,
    endpoint_states.last_response_body,
    endpoint_states.succeeded_at,
    endpoint_states.folded_at,
    endpoint_states.folded_keys,
    endpoint_states.told,
    endpoint_states.untold_dead,
    endpoint_states.untold_dead_since,
    endpoint_states.told_dead_at
   FROM surehook_recovery.endpoint_states;

CREATE TABLE surehook_control.tenants (
    id text NOT NULL,
    name text,
    metadata jsonb,
    generation integer DEFAULT 0 NOT NULL,
    deleted boolean DEFAULT false NOT NULL,
    routing_version integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    events_per_second double precision,
    max_endpoints integer,
    link_epoch integer DEFAULT 0 NOT NULL,
    alias text,
    uid text,
    updated_at timestamp with time zone
);

CREATE TABLE surehook_ingest.streams (
    stream integer NOT NULL,
    tenant_id text NOT NULL,
    generation integer NOT NULL,
    last_sequence bigint DEFAULT 0 NOT NULL,
    last_accepted_at timestamp with time zone,
    purged_through bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    rate_used double precision,
    rate_counted_ms bigint,
    swept_period integer,
    swept_through bigint
)
WITH (fillfactor='30');

CREATE VIEW surehook.endpoints AS
 SELECT e.endpoint,
    e.id,
    e.tenant_id,
    e.url,
    e.description,
    e.event_types,
    e.api_versions,
    e.payload,
    e.legacy_signature,
    e.timeout_ms,
    e.max_concurrency,
    e.rate_limit,
    e.notify_emails,
    e.sealed,
    e.header_names,
    e.has_credentials,
    e.idempotency_key,
    e.version,
    e.created_at,
    e.updated_at,
    e.deleted_at,
    s.stream,
    COALESCE(h.status, 'enabled'::text) AS status,
    e.channels,
    e.filter,
    e.transformation_version,
    e.ordering,
    e.batch,
    e.header_prefix,
    e.signing,
    e.destination,
    e.options
   FROM (((surehook_control.endpoints e
     LEFT JOIN surehook_control.tenants t ON ((t.id = e.tenant_id)))
     LEFT JOIN surehook_ingest.streams s ON (((s.tenant_id = e.tenant_id) AND (s.generation = t.generation))))
     LEFT JOIN surehook_recovery.endpoint_states h ON ((h.endpoint = e.endpoint)));

CREATE TABLE surehook_ingest.erasures (
    id text NOT NULL COLLATE pg_catalog."C",
    tenant_id text NOT NULL,
    generation integer NOT NULL,
    stream integer NOT NULL,
    last_sequence bigint NOT NULL,
    selector jsonb,
    searched_through bigint DEFAULT 0 NOT NULL,
    events integer DEFAULT 0 NOT NULL,
    rejected_inputs integer DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    kafka_copies_until timestamp with time zone NOT NULL
);

CREATE VIEW surehook.erasure_times AS
 SELECT erasures.created_at,
    erasures.finished_at
   FROM surehook_ingest.erasures;

CREATE TABLE surehook_history.erasure_progress (
    erasure text NOT NULL COLLATE pg_catalog."C",
    through bigint NOT NULL,
    done boolean NOT NULL
);

CREATE TABLE surehook_recovery.erasure_progress (
    erasure text NOT NULL COLLATE pg_catalog."C",
    through bigint NOT NULL,
    done boolean NOT NULL
);

CREATE VIEW surehook.erasures_followed AS
 SELECT h.erasure
   FROM (surehook_history.erasure_progress h
     JOIN surehook_recovery.erasure_progress r USING (erasure))
  WHERE (h.done AND r.done);

CREATE TABLE surehook_control.event_types (
    type text NOT NULL,
    description text,
    example text,
    schema text,
    enforce boolean DEFAULT false NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    tag_paths text[] DEFAULT '{}'::text[] NOT NULL,
    archived boolean DEFAULT false NOT NULL,
    deprecated boolean DEFAULT false NOT NULL,
    metadata text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE VIEW surehook.event_types AS
 SELECT event_types.type,
    event_types.description,
    event_types.example,
    event_types.schema,
    event_types.enforce,
    event_types.updated_at,
    event_types.tag_paths,
    event_types.archived,
    event_types.deprecated,
    event_types.metadata,
    event_types.created_at
   FROM surehook_control.event_types;

CREATE TABLE surehook_ingest.events (
    sequence bigint NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    stream integer NOT NULL,
    test boolean DEFAULT false NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    original_id text COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    api_version text NOT NULL,
    subject text COLLATE pg_catalog."C",
    endpoints integer[] NOT NULL,
    traceparent text NOT NULL,
    body text NOT NULL,
    channels text[],
    tags text[],
    erasure text COLLATE pg_catalog."C",
    padding text DEFAULT repeat(' '::text, 1400),
    period integer DEFAULT '-1'::integer NOT NULL
)
PARTITION BY RANGE (period);
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN id SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN original_id SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN type SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN api_version SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN subject SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN endpoints SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN traceparent SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN body SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN channels SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN tags SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN erasure SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events ALTER COLUMN padding SET STORAGE MAIN;

CREATE VIEW surehook.events AS
 SELECT events.sequence,
    events.accepted_at,
    events.stream,
    events.test,
    events.id,
    events.original_id,
    events.type,
    events.api_version,
    events.subject,
    events.endpoints,
    events.traceparent,
    events.body,
    events.channels,
    events.tags,
    events.erasure,
    events.period
   FROM surehook_ingest.events;

CREATE VIEW surehook.holds AS
 SELECT holds.endpoint,
    holds.backlog,
    holds.waiting_on,
    holds.retry_after_until
   FROM surehook_delivery.holds;

CREATE TABLE surehook_control.keys (
    id text NOT NULL,
    hash text NOT NULL,
    role text NOT NULL,
    tenant_id text,
    description text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    name text,
    expires_at timestamp with time zone,
    last_used_at timestamp with time zone,
    session boolean DEFAULT false NOT NULL,
    endpoint_id text
);

CREATE VIEW surehook.keys AS
 SELECT keys.id,
    keys.hash,
    keys.role,
    keys.tenant_id,
    keys.description,
    keys.created_at,
    keys.name,
    keys.expires_at,
    keys.last_used_at,
    keys.session,
    keys.endpoint_id
   FROM surehook_control.keys;

CREATE VIEW surehook.link_terms AS
 SELECT tenants.id AS tenant_id,
    tenants.generation,
    tenants.link_epoch AS epoch
   FROM surehook_control.tenants;

CREATE VIEW surehook.listed_deliveries AS
 SELECT deliveries.endpoint,
    deliveries.sequence,
    deliveries.status,
    deliveries.reason,
    deliveries.stream
   FROM surehook_history.deliveries;

CREATE TABLE surehook_history.listed_feeds (
    stream integer NOT NULL,
    listed_through bigint NOT NULL
)
WITH (fillfactor='50');

CREATE VIEW surehook.listed_feeds AS
 SELECT listed_feeds.stream,
    listed_feeds.listed_through
   FROM surehook_history.listed_feeds;

CREATE TABLE surehook.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);

CREATE SEQUENCE surehook.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE surehook.migrations_id_seq OWNED BY surehook.migrations.id;

CREATE TABLE surehook_recovery.outbox (
    id bigint NOT NULL,
    event_id text NOT NULL,
    event_type text NOT NULL,
    payload jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    tenant_id text NOT NULL
);

CREATE VIEW surehook.notice_outbox AS
 SELECT outbox.id,
    outbox.event_id,
    outbox.event_type,
    outbox.payload,
    outbox.created_at,
    outbox.tenant_id
   FROM surehook_recovery.outbox;

CREATE VIEW surehook.open_erasures AS
 SELECT erasures.id,
    erasures.tenant_id,
    erasures.stream,
    erasures.events,
    erasures.created_at
   FROM surehook_ingest.erasures
  WHERE ((erasures.finished_at IS NULL) AND (erasures.selector IS NULL));

CREATE TABLE surehook_recovery.replay_items (
    sequence bigint NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    follow_at timestamp with time zone DEFAULT clock_timestamp(),
    endpoint integer NOT NULL,
    stream integer NOT NULL,
    run integer NOT NULL,
    cancel boolean DEFAULT false NOT NULL,
    test boolean DEFAULT false NOT NULL,
    tried boolean DEFAULT false NOT NULL,
    traceparent text NOT NULL,
    replay_id text
);

CREATE VIEW surehook.owed AS
 SELECT endpoint.endpoint,
    events.stream,
    events.sequence,
    1 AS run,
    events.accepted_at AS started_at
   FROM surehook_ingest.events,
    LATERAL unnest(events.endpoints) endpoint(endpoint)
UNION ALL
 SELECT replay_items.endpoint,
    replay_items.stream,
    replay_items.sequence,
    replay_items.run,
    replay_items.created_at AS started_at
   FROM surehook_recovery.replay_items;

CREATE TABLE surehook_ingest.periods (
    period integer NOT NULL,
    began_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone,
    due_at timestamp with time zone,
    swept_stream integer DEFAULT 0 NOT NULL,
    swept_sequence bigint DEFAULT 0 NOT NULL
);

CREATE VIEW surehook.periods AS
 SELECT periods.period,
    periods.began_at,
    periods.ended_at,
    periods.due_at,
    periods.swept_stream,
    periods.swept_sequence
   FROM surehook_ingest.periods;

CREATE TABLE surehook_relay.sources (
    name text NOT NULL,
    slot text,
    slot_lost_at timestamp with time zone,
    scanned text,
    reporter text,
    reported_at timestamp with time zone,
    valid_until timestamp with time zone,
    state text DEFAULT 'stopped'::text NOT NULL,
    error text,
    lag bigint,
    retained_wal_bytes bigint,
    publication_version text
)
WITH (fillfactor='30');

CREATE VIEW surehook.relay_sources AS
 SELECT sources.name,
    sources.slot,
    sources.slot_lost_at,
    sources.reported_at,
    sources.error,
    sources.lag,
    sources.retained_wal_bytes,
        CASE
            WHEN (sources.valid_until > now()) THEN sources.state
            ELSE 'stopped'::text
        END AS state
   FROM surehook_relay.sources;

CREATE VIEW surehook.replay_items AS
 SELECT replay_items.sequence,
    replay_items.created_at,
    replay_items.follow_at,
    replay_items.endpoint,
    replay_items.stream,
    replay_items.run,
    replay_items.cancel,
    replay_items.test,
    replay_items.tried,
    replay_items.traceparent,
    replay_items.replay_id
   FROM surehook_recovery.replay_items;

CREATE TABLE surehook_delivery.retry_afters (
    until timestamp with time zone NOT NULL,
    asked_at timestamp with time zone NOT NULL,
    endpoint integer NOT NULL,
    endpoint_id text NOT NULL,
    url text NOT NULL
);

CREATE VIEW surehook.retry_afters AS
 SELECT h.endpoint,
        CASE
            WHEN ( SELECT true
               FROM surehook_delivery.retry_afters r
              WHERE ((r.endpoint = h.endpoint) AND (r.until = h.retry_after_until))
             LIMIT 1) THEN ( SELECT max(r.until) AS max
               FROM surehook_delivery.retry_afters r
              WHERE ((r.endpoint = h.endpoint) AND ((r.endpoint_id, r.url) = ( SELECT endpoints.id,
                        endpoints.url
                       FROM surehook_control.endpoints
                      WHERE (endpoints.endpoint = h.endpoint))) AND ((r.asked_at < ( SELECT GREATEST(endpoint_states.enabled_at, endpoint_states.hold_lifted_at) AS "greatest"
                       FROM surehook_recovery.endpoint_states
                      WHERE (endpoint_states.endpoint = h.endpoint))) IS NOT TRUE)))
            ELSE h.retry_after_until
        END AS until
   FROM surehook_delivery.holds h
  WHERE (h.retry_after_until IS NOT NULL);

CREATE TABLE surehook_recovery.replays (
    id text NOT NULL COLLATE pg_catalog."C",
    endpoint integer NOT NULL,
    include text NOT NULL,
    type text,
    since timestamp with time zone,
    until timestamp with time zone,
    status text DEFAULT 'running'::text NOT NULL,
    total integer NOT NULL,
    fed integer DEFAULT 0 NOT NULL,
    tried integer DEFAULT 0 NOT NULL,
    succeeded integer DEFAULT 0 NOT NULL,
    failed integer DEFAULT 0 NOT NULL,
    fed_through bigint NOT NULL,
    last_sequence bigint NOT NULL,
    allowance double precision DEFAULT 0 NOT NULL,
    catch_up_to timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    with_retries boolean DEFAULT false NOT NULL,
    include_only text,
    channel text,
    event_id text
);

CREATE VIEW surehook.running_replays AS
 SELECT replays.endpoint,
    replays.include,
    replays.fed_through,
    replays.last_sequence,
    replays.catch_up_to,
    replays.include_only
   FROM surehook_recovery.replays
  WHERE (replays.status = 'running'::text);

CREATE VIEW surehook.streams AS
 SELECT s.stream,
    s.tenant_id,
    s.last_sequence,
    s.last_accepted_at,
    GREATEST(s.purged_through,
        CASE
            WHEN (s.swept_period > ( SELECT max(periods.period) AS max
               FROM surehook_ingest.periods)) THEN s.swept_through
            ELSE NULL::bigint
        END) AS purged_through,
    s.created_at
   FROM (surehook_ingest.streams s
     LEFT JOIN surehook_control.tenants t ON ((t.id = s.tenant_id)))
  WHERE (s.generation = COALESCE(t.generation, 0));

CREATE VIEW surehook.tenant_names AS
 SELECT tenants.id AS tenant_id,
    tenants.alias,
    tenants.uid,
    tenants.updated_at
   FROM surehook_control.tenants;

CREATE VIEW surehook.tenant_versions AS
 SELECT tenants.id AS tenant_id,
    tenants.generation,
    tenants.routing_version,
    tenants.events_per_second,
    tenants.max_endpoints
   FROM surehook_control.tenants;

CREATE VIEW surehook.tenants AS
 SELECT t.id,
    t.name,
    t.metadata,
    s.stream,
    LEAST(t.created_at, s.created_at) AS created_at
   FROM (surehook_control.tenants t
     LEFT JOIN surehook_ingest.streams s ON (((s.tenant_id = t.id) AND (s.generation = t.generation))))
  WHERE ((NOT t.deleted) OR (s.stream IS NOT NULL))
UNION ALL
 SELECT s.tenant_id AS id,
    NULL::text AS name,
    NULL::jsonb AS metadata,
    s.stream,
    s.created_at
   FROM surehook_ingest.streams s
  WHERE (NOT (EXISTS ( SELECT
           FROM surehook_control.tenants t
          WHERE (t.id = s.tenant_id))));

CREATE TABLE surehook_recovery.told_expiries (
    endpoint integer NOT NULL,
    part text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE VIEW surehook.told_expiries AS
 SELECT told_expiries.endpoint,
    told_expiries.part,
    told_expiries.expires_at
   FROM surehook_recovery.told_expiries;

CREATE TABLE surehook_control.transformations (
    endpoint integer NOT NULL,
    version integer NOT NULL,
    source text NOT NULL,
    url text NOT NULL
);

CREATE VIEW surehook.transformations AS
 SELECT transformations.endpoint,
    transformations.version,
    transformations.source,
    transformations.url
   FROM surehook_control.transformations;

CREATE TABLE surehook_delivery.turns (
    sequence bigint NOT NULL,
    endpoint integer NOT NULL,
    stream integer NOT NULL,
    run integer NOT NULL,
    finished boolean DEFAULT false NOT NULL,
    subject text COLLATE pg_catalog."C",
    fact text
);

CREATE VIEW surehook.turns AS
 SELECT turns.endpoint,
    turns.sequence,
    turns.subject
   FROM surehook_delivery.turns
  WHERE (NOT turns.finished);

CREATE VIEW surehook.unlisted_feeds AS
 SELECT streams.stream,
    streams.last_sequence
   FROM surehook_ingest.streams
EXCEPT
 SELECT listed_feeds.stream,
    listed_feeds.listed_through AS last_sequence
   FROM surehook_history.listed_feeds;

CREATE TABLE surehook_control.activity (
    at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    id text NOT NULL,
    actor text NOT NULL,
    role text NOT NULL,
    ip text,
    forwarded_for text,
    action text NOT NULL,
    tenant_id text,
    generation integer NOT NULL,
    endpoint_id text,
    target_id text,
    changes json NOT NULL
);

ALTER TABLE surehook_control.endpoints ALTER COLUMN endpoint ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME surehook_control.endpoints_endpoint_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE surehook_control.keyed_requests (
    key text NOT NULL,
    body_hash text NOT NULL,
    id text NOT NULL,
    claimed_until timestamp with time zone NOT NULL,
    answer text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    resource text
);

CREATE TABLE surehook_delivery.turn_cursors (
    endpoint integer NOT NULL,
    listed_through bigint NOT NULL
)
WITH (fillfactor='30');

CREATE TABLE surehook_history.stats (
    start timestamp with time zone NOT NULL,
    total_ms bigint NOT NULL,
    endpoint integer NOT NULL,
    duration_class integer NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE surehook_ingest.discarded_inputs (
    id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE surehook_ingest.events_1 (
    sequence bigint NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    stream integer NOT NULL,
    test boolean DEFAULT NULL NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    original_id text COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    api_version text NOT NULL,
    subject text COLLATE pg_catalog."C",
    endpoints integer[] NOT NULL,
    traceparent text NOT NULL,
    body text NOT NULL,
    channels text[],
    tags text[],
    erasure text COLLATE pg_catalog."C",
    padding text DEFAULT NULL,
    period integer DEFAULT NULL NOT NULL
)
WITH (toast_tuple_target='128');
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN id SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN original_id SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN type SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN api_version SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN subject SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN endpoints SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN traceparent SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN body SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN channels SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN tags SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN erasure SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_1 ALTER COLUMN padding SET STORAGE MAIN;

CREATE TABLE surehook_ingest.events_loose (
    sequence bigint NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    stream integer NOT NULL,
    test boolean DEFAULT false NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    original_id text COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    api_version text NOT NULL,
    subject text COLLATE pg_catalog."C",
    endpoints integer[] NOT NULL,
    traceparent text NOT NULL,
    body text NOT NULL,
    channels text[],
    tags text[],
    erasure text COLLATE pg_catalog."C",
    padding text DEFAULT repeat(' '::text, 1400),
    period integer DEFAULT 0 NOT NULL,
    CONSTRAINT is_loose CHECK ((period >= 0))
)
WITH (toast_tuple_target='128');
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN id SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN original_id SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN type SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN api_version SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN subject SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN endpoints SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN traceparent SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN body SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN channels SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN tags SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN erasure SET STORAGE MAIN;
ALTER TABLE ONLY surehook_ingest.events_loose ALTER COLUMN padding SET STORAGE MAIN;

CREATE TABLE surehook_ingest.keyed_requests (
    key text NOT NULL,
    body_hash text NOT NULL,
    id text NOT NULL,
    claimed_until timestamp with time zone NOT NULL,
    answer text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    resource text
);

CREATE TABLE surehook_ingest.known_topics (
    consumer_group text NOT NULL,
    topic text NOT NULL,
    kafka_id text,
    read_since timestamp with time zone NOT NULL
);

CREATE TABLE surehook_ingest.rejected_inputs (
    "position" bigint NOT NULL,
    rejected_at timestamp with time zone DEFAULT now() NOT NULL,
    record_offset bigint NOT NULL,
    record_timestamp bigint NOT NULL,
    partition integer NOT NULL,
    generation integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL,
    outbox text,
    outbox_row text,
    tenant_id text,
    code text NOT NULL,
    reason text NOT NULL,
    key bytea,
    value bytea,
    headers text NOT NULL
);

ALTER TABLE surehook_ingest.rejected_inputs ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME surehook_ingest.rejected_inputs_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

ALTER TABLE surehook_ingest.streams ALTER COLUMN stream ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME surehook_ingest.streams_stream_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE surehook_ingest.unmatched_events (
    kind text NOT NULL,
    name text NOT NULL,
    hour timestamp with time zone NOT NULL,
    count bigint NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    generation integer NOT NULL,
    tenant_id text,
    type text,
    event_id text
);

CREATE TABLE surehook_recovery.keyed_requests (
    key text NOT NULL,
    body_hash text NOT NULL,
    id text NOT NULL,
    claimed_until timestamp with time zone NOT NULL,
    answer text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    resource text
);

CREATE TABLE surehook_recovery.notices (
    id text NOT NULL,
    endpoint integer NOT NULL,
    recipient text NOT NULL,
    notice jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    send_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE SEQUENCE surehook_recovery.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE surehook_recovery.outbox_id_seq OWNED BY surehook_recovery.outbox.id;

CREATE TABLE surehook_recovery.repair_cursors (
    stream integer NOT NULL,
    checked_through bigint NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE surehook_recovery.repair_rechecks (
    endpoint integer NOT NULL,
    first_sequence bigint NOT NULL,
    last_sequence bigint NOT NULL
);

ALTER TABLE ONLY surehook_ingest.events ATTACH PARTITION surehook_ingest.events_1 FOR VALUES FROM ('-1') TO (0);

ALTER TABLE ONLY surehook_ingest.events ATTACH PARTITION surehook_ingest.events_loose FOR VALUES FROM (0) TO (MAXVALUE);

ALTER TABLE ONLY surehook.migrations ALTER COLUMN id SET DEFAULT nextval('surehook.migrations_id_seq'::regclass);

ALTER TABLE ONLY surehook_recovery.outbox ALTER COLUMN id SET DEFAULT nextval('surehook_recovery.outbox_id_seq'::regclass);

INSERT INTO surehook.migrations VALUES
	(1, 1798150000001, 'Control1798150000001'),
	(2, 1798150000002, 'Ingest1798150000002'),
	(3, 1798150000003, 'Delivery1798150000003'),
	(4, 1798150000004, 'History1798150000004'),
	(5, 1798150000005, 'Recovery1798150000005'),
	(6, 1798150000010, 'RejectedInputs1798150000010'),
	(7, 1798150000030, 'Relay1798150000030'),
	(8, 1798150000050, 'Views1798150000050'),
	(9, 1798150000060, 'Publication1798150000060'),
	(10, 1798150000130, 'SourcePublicationVersion1798150000130'),
	(11, 1798300000010, 'ReplaysView1798300000010'),
	(12, 1798300000100, 'RetryAfters1798300000100'),
	(13, 1798300000101, 'HoldLiftedAt1798300000101'),
	(14, 1798300000102, 'RetryAftersView1798300000102'),
	(15, 1798300000103, 'ParkedTests1798300000103'),
	(16, 1798300000104, 'ParkedTestsIndex1798300000104'),
	(17, 1798400000200, 'TenantLimits1798400000200'),
	(18, 1798400000201, 'UsedRate1798400000201'),
	(19, 1798400000202, 'LimitsView1798400000202'),
	(20, 1798400000300, 'KnownTopics1798400000300'),
	(21, 1798400000500, 'UnmatchedEvents1798400000500'),
	(22, 1798400000700, 'KeyedRequests1798400000700'),
	(23, 1798400000701, 'DismissedEndpoints1798400000701'),
	(24, 1798400000800, 'ReplaysWithRetries1798400000800'),
	(25, 1798400000801, 'AttemptShaping1798400000801'),
	(26, 1798400000802, 'DiscardedInputs1798400000802'),
	(27, 1798400000901, 'NamedKeys1798400000901'),
	(28, 1798400000902, 'AccessViews1798400000902'),
	(29, 1798400000903, 'Sessions1798400000903'),
	(30, 1798400000911, 'EndpointOptions1798400000911'),
	(31, 1798400000912, 'ChannelsAndTags1798400000912'),
	(32, 1798400000913, 'OptionViews1798400000913'),
	(33, 1798400001100, 'Erasures1798400001100'),
	(34, 1798400001101, 'EventsByErasure1798400001101'),
	(35, 1798400001102, 'HistoryErasureProgress1798400001102'),
	(36, 1798400001103, 'RecoveryErasureProgress1798400001103'),
	(37, 1798400001104, 'ErasureViews1798400001104'),
	(38, 1798400001105, 'RequestResources1798400001105'),
	(39, 1798400001110, 'EventsByTag1798400001110'),
	(40, 1798400001111, 'TagPaths1798400001111'),
	(41, 1798400001200, 'Order1798400001200'),
	(42, 1798400001201, 'OrderViews1798400001201'),
	(43, 1798400001300, 'Transformations1798400001300'),
	(44, 1798400001301, 'TransformationsView1798400001301'),
	(45, 1798400001400, 'ParkedBatches1798400001400'),
	(46, 1798400001401, 'ParkedBatchesIndex1798400001401'),
	(47, 1798400001500, 'Activity1798400001500'),
	(48, 1798400001501, 'RecordActivity1798400001501'),
	(49, 1798400002000, 'Receivers1798400002000'),
	(50, 1798400002001, 'ReceiverViews1798400002001'),
	(51, 1798400002100, 'SecondNames1798400002100'),
	(52, 1798400002101, 'TenantsByAlias1798400002101'),
	(53, 1798400002102, 'TenantsByUid1798400002102'),
	(54, 1798400002103, 'SecondNameViews1798400002103'),
	(55, 1798400002110, 'NarrowerReplays1798400002110'),
	(56, 1798400002120, 'DraftsAndEndedLinks1798400002120'),
	(57, 1798400002121, 'EndedLinksView1798400002121'),
	(58, 1798400002122, 'NarrowerReplaysView1798400002122'),
	(59, 1798400002200, 'EndpointLabels1798400002200'),
	(60, 1798400002201, 'EndpointsByUid1798400002201'),
	(61, 1798400002202, 'FirstStatus1798400002202'),
	(62, 1798400002203, 'AttemptsView1798400002203'),
	(63, 1798400002300, 'AuthType1798400002300'),
	(64, 1798400002400, 'Identity1798400002400'),
	(65, 1798400002401, 'EndpointsWithTls1798400002401'),
	(66, 1798400002402, 'ToldExpiries1798400002402'),
	(67, 1798400002403, 'CertificatesView1798400002403'),
	(68, 1798400002500, 'EndpointKeys1798400002500'),
	(69, 1798400002501, 'EndpointKeysView1798400002501'),
	(70, 1798400002600, 'EventsByTime1798400002600'),
	(71, 1798400002601, 'CompressedEvents1798400002601'),
	(72, 1798400002602, 'Periods1798400002602'),
	(73, 1798400002603, 'LooseEvents1798400002603'),
	(74, 1798400002604, 'PartitionedEvents1798400002604'),
	(75, 1798400002610, 'DeliveriesByReason1798400002610'),
	(76, 1798400002611, 'ListViews1798400002611');

INSERT INTO surehook_control.activity VALUES
	('2026-12-31 13:56:00.305+00', 'act_04G46SG2NEX9CWDBJ8F2SBMXXM', 'admin', 'admin', '127.0.0.1', NULL, 'secret.rotated', 'acme', 0, 'ep_01MB665DRWJFWMEH5X20559E30', NULL, '{"secret":{"before":"[hidden]","after":"[hidden]"},"previous_expires_at":{"before":null,"after":"2126-12-08T13:56:00.282Z"}}'),
	('2026-12-31 13:56:01.89+00', 'act_01MB665R701QWYV51FS332ZEGT', 'admin', 'admin', '127.0.0.1', NULL, 'endpoint.created', 'globex', 0, 'ep_01MB665R62Q2156WYQFB5YJF3H', NULL, '{"url":{"before":null,"after":"http://receiver.invalid/replayed"},"has_credentials":{"before":null,"after":false},"destination":{"before":null,"after":"http"},"event_types":{"before":null,"after":["replayed"]},"header_names":{"before":null,"after":[]},"payload":{"before":null,"after":"full"},"signing":{"before":null,"after":"hmac"},"max_concurrency":{"before":null,"after":1},"ordering":{"before":null,"after":"none"},"notify_emails":{"before":null,"after":[]},"status":{"before":null,"after":"enabled"},"secret":{"before":null,"after":"[hidden]"}}'),
	('2026-12-31 13:56:02.281+00', 'act_01MB665RK8WC06NVZ2P89JV6QV', 'admin', 'admin', '127.0.0.1', NULL, 'replay.created', 'globex', 0, 'ep_01MB665R62Q2156WYQFB5YJF3H', 'rpl_01MB665RK6AWET0P528F1GWHQ5', '{"include":{"before":null,"after":"dead"},"total":{"before":null,"after":8}}'),
	('2026-12-31 13:56:05.059+00', 'act_01MB665VA2XJBYRP1591QV0YBJ', 'admin', 'admin', '127.0.0.1', NULL, 'endpoint.created', 'globex', 0, 'ep_01MB665V9RBZWG1A9NMJKDTBVZ', NULL, '{"url":{"before":null,"after":"http://receiver.invalid/retried"},"has_credentials":{"before":null,"after":false},"destination":{"before":null,"after":"http"},"event_types":{"before":null,"after":["retried"]},"header_names":{"before":null,"after":[]},"payload":{"before":null,"after":"full"},"signing":{"before":null,"after":"hmac"},"max_concurrency":{"before":null,"after":16},"ordering":{"before":null,"after":"none"},"notify_emails":{"before":null,"after":[]},"status":{"before":null,"after":"enabled"},"secret":{"before":null,"after":"[hidden]"}}'),
	('2026-12-31 13:56:05.712+00', 'act_01MB665VYFEDA4B0QAADMJSMC7', 'admin', 'admin', '127.0.0.1', NULL, 'endpoint.created', 'globex', 0, 'ep_01MB665VY8JN39EMS6WYP14H0A', NULL, '{"url":{"before":null,"after":"http://receiver.invalid/late"},"has_credentials":{"before":null,"after":false},"destination":{"before":null,"after":"http"},"event_types":{"before":null,"after":["late"]},"header_names":{"before":null,"after":[]},"payload":{"before":null,"after":"full"},"signing":{"before":null,"after":"hmac"},"max_concurrency":{"before":null,"after":16},"ordering":{"before":null,"after":"none"},"notify_emails":{"before":null,"after":[]},"status":{"before":null,"after":"enabled"},"secret":{"before":null,"after":"[hidden]"}}');

INSERT INTO surehook_control.endpoints OVERRIDING SYSTEM VALUE VALUES
	(1, 'ep_01MB665C4DK46V2Q617S3E05F4', 'acme', 'http://receiver.invalid/healthy', NULL, '{healthy}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.7f4a27e2.pU9/KW6DCPkQi39k.9Jyh7hhxj3zcoFLCemXrPEz7/eBiMC8DzMdWsh/q6uP/lQW9FdfEj5Ts+5o3HMVfcigXVOnJB9Ylurw7skpbXDfkvou7YM+FiJ7LYpKg7+potqzxE3kNtH7VQQA/RwJtYT/Uu/KxoYg=.IlVuWoDzweZ1isdxeDLEdg==', '{x-token}', false, NULL, 1, '2026-12-31 13:55:49.520774+00', '2026-12-31 13:55:49.520774+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 'ep_01MB665CMM1M10XQ41PQBRBD5N', 'acme', 'http://receiver.invalid/exhausted', NULL, '{exhausted}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.7f4a27e2.K4TYoXZ/mCJ/K9kr.iEpaEsi3jLYnz3HH2RdURggWAYlo/odDj0y7AlqKi5hHvNSOobRnDrq8lCArUut+I6R1d8LhEBPxaJVBjr862quDnv64+eFfbT4Vz6/HfP8pMLQnEOqoirTD/G/AZs6t+DtQ7t7soH7dCA==.qsVLQ3zWBhdgiRsIM2MmbQ==', '{x-token}', false, NULL, 1, '2026-12-31 13:55:50.037476+00', '2026-12-31 13:55:50.037476+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(3, 'ep_01MB665DEAZSKRMYPJ87K4EKR7', 'acme', 'http://receiver.invalid/refusing', NULL, '{refusing}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.7f4a27e2.NuQf8P66Jr2xBgCL.rRlicYAmhemS+Gg1oXZjd1nvULmMXcGm50q+PpKcC0o29PFj5WxTAZ92gb3v8WBSxOhVQGRuSufk5P3OZG8d/4e08glNZuQ6w4CIRB1oyTtHeGeLEKzlIA3XfIPwCA/c3n1OX1cPriXo.8yKss90ZRhFn1LpJMq6AvA==', '{x-token}', false, NULL, 1, '2026-12-31 13:55:50.859695+00', '2026-12-31 13:55:50.859695+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(4, 'ep_01MB665DJGP4XYQGG57K7H47SR', 'acme', 'http://receiver.invalid/gone', NULL, '{gone}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.7f4a27e2.+4DZPDrECzApwhHU.54SynK3VgM2NYeoqjXcEMyFj5ZeTLxV7zTuRqPefajDHCiEcNDColLucShPjdvNj6vkUVTtrNo6bVaqp1aLDkWQCrAIf4NkHO0LZqykQF75xHZI8v3NHyjNMY+XSsQ2h6fmNRw4=.kD7QKQnid8wkgieHceGG+A==', '{x-token}', false, NULL, 1, '2026-12-31 13:55:50.993552+00', '2026-12-31 13:55:50.993552+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(5, 'ep_01MB665DRWJFWMEH5X20559E30', 'acme', 'http://receiver.invalid/paused', NULL, '{paused}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.7f4a27e2.5aETURC673qO5EzI.zJUJSYrFEqPqCHs0lGWOkvJkjIeLnRB6Yj1qBIS33QpL539EzTtD8UbUKMUq4Nu+pU44CSC/tRBUjl5MUfepK30R1uATCLrOrJwsdOBHKnSLRObRxCvv+KqrVHI4uHUus0FKDzlLaTcSYSncm5NiC8qwGPA/FJ6UCHF1w3vUBVtcbPR4S5MgUFU/3/i/fo5wt0LOASQuHpJNJKVm634tmQ==.6kPpxMB5jzgj37BiKQhBhg==', '{}', false, NULL, 2, '2026-12-31 13:55:51.197486+00', '2026-12-31 13:56:00.283+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(6, 'ep_01MB665R62Q2156WYQFB5YJF3H', 'globex', 'http://receiver.invalid/replayed', NULL, '{replayed}', NULL, 'full', NULL, NULL, 1, NULL, '{}', 'v1.7f4a27e2.IV07+gIvEHdUt6Tp.SeHHG1eqlop7MfywH8938er+yl6V3eoodEKeaVq+mesEDIcBC+3eJII583j4yRPP14P4objQ7oT0mFA3PP8K.LQoJ2mH0JJ8x/sdwMEhFdw==', '{}', false, NULL, 1, '2026-12-31 13:56:01.863651+00', '2026-12-31 13:56:01.863651+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(7, 'ep_01MB665V9RBZWG1A9NMJKDTBVZ', 'globex', 'http://receiver.invalid/retried', NULL, '{retried}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.7f4a27e2.luthx2L1+MVVTYPf.tKjix64mL230VNwge2m5tp/jmCZxu7o9tO2g9A7BFthvKebmX6YsgLfygKCi5jPQnESAOSvqJEzDG0hp7Wt5./ySCOZn24IJJs/opZVUDOg==', '{}', false, NULL, 1, '2026-12-31 13:56:05.049069+00', '2026-12-31 13:56:05.049069+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(8, 'ep_01MB665VY8JN39EMS6WYP14H0A', 'globex', 'http://receiver.invalid/late', NULL, '{late}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.7f4a27e2.//WoJLIuWFTVDFe0.AyvzBweBMzNqpL9xMT9xoAOq8mHIJwcKWanquBxSV46dwSJt94IavhUhQeW2e2mAq1kwmjZtMFjIC70w/MVm.dQNeUa/N2xHlyOn4TlUr+g==', '{}', false, NULL, 1, '2026-12-31 13:56:05.705279+00', '2026-12-31 13:56:05.705279+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO surehook_control.event_types VALUES
	('healthy', 'Paid', NULL, '{"type":"object"}', true, '2026-12-31 13:55:48.758+00', '{}', false, false, NULL, '2026-12-31 13:55:48.758+00');

INSERT INTO surehook_control.keys VALUES
	('key_01MB665C36EDSGM1PN6MZBXM5C', 'f262d19c270e297c746a6651cf8c41aae9d79b9d883a53e1e10fd76ea647d569', 'publish', 'acme', NULL, '2026-12-31 13:55:49.48036+00', NULL, NULL, NULL, false, NULL),
	('key_01MB665C3N97CXG82XNT7TSSY7', 'd136b3755d4ada256f8d8381ff10164731fa11a33dee3cf4fa0cd4ac51a881f4', 'tenant', 'acme', NULL, '2026-12-31 13:55:49.493446+00', NULL, NULL, NULL, false, NULL),
	('key_01MB665C40YS1BZSMGGPPJZPQ5', '2b06b6272023acc1e1e539778563badcfc9aa03ffa754b31a1761be7006ad62a', 'read', 'acme', NULL, '2026-12-31 13:55:49.504725+00', NULL, NULL, NULL, false, NULL);

INSERT INTO surehook_control.tenants VALUES
	('acme', 'Acme', '{"plan": "gold"}', 0, false, 100218081, '2026-12-31 13:55:48.720573+00', NULL, NULL, 0, NULL, NULL, '2026-12-31 13:55:48.720573+00'),
	('globex', NULL, NULL, 0, false, 271383098, '2026-12-31 13:56:01.863651+00', NULL, NULL, 0, NULL, NULL, NULL);

INSERT INTO surehook_delivery.backlog VALUES
	(7, '2026-12-31 13:56:01.773+00', 5, 1, 1, 1, 0, false, '00-6726e333ce3448218dad1250b92f2a75-8dad1250b92f2a75-00', false, NULL),
	(8, '2026-12-31 13:56:01.782+00', 5, 1, 1, 1, 0, false, '00-21ddc2bf3d194a1985fd0170605f739a-85fd0170605f739a-00', false, NULL),
	(9, '2026-12-31 13:56:01.791+00', 5, 1, 1, 1, 0, false, '00-729af7227319417ea01123405cf8cfa0-a01123405cf8cfa0-00', false, NULL),
	(3, '2026-12-31 13:56:02.801+00', 6, 3, 2, 1, 0, false, '00-06907e514f1d4898894a68ed9e58c321-894a68ed9e58c321-00', false, NULL),
	(4, '2026-12-31 13:56:02.801+00', 6, 3, 2, 1, 0, false, '00-187e50c9c6e44e76a9f8811b21b8ef89-a9f8811b21b8ef89-00', false, NULL);

INSERT INTO surehook_delivery.holds VALUES
	(5, 3, 'paused', NULL),
	(6, 2, 'concurrency', NULL);

INSERT INTO surehook_history.attempts VALUES
	(1, '2026-12-31 13:55:49.835+00', 1, 1, 1, 22, 204, false, NULL, '', 'http://receiver.invalid/healthy', '00-85ac24b5a7ad4004916be05827e26775-916be05827e26775-00', '{"payload":"full"}', false),
	(2, '2026-12-31 13:55:50.08+00', 2, 1, 1, 5, 500, false, 'Answered 500 Internal Server Error', 'Not today', 'http://receiver.invalid/exhausted', '00-76e659052c744192ade3d16dc9e34368-ade3d16dc9e34368-00', '{"payload":"full"}', false),
	(2, '2026-12-31 13:55:50.649+00', 2, 1, 2, 3, 500, false, 'Answered 500 Internal Server Error', 'Not today', 'http://receiver.invalid/exhausted', '00-76e659052c744192ade3d16dc9e34368-ade3d16dc9e34368-00', '{"payload":"full"}', false),
	(3, '2026-12-31 13:55:50.894+00', 3, 1, 1, 4, 400, false, 'Answered 400 Bad Request', 'Not today', 'http://receiver.invalid/refusing', '00-e12359c8fc594a109e9cdb3a15e07316-9e9cdb3a15e07316-00', '{"payload":"full"}', false),
	(4, '2026-12-31 13:55:51.028+00', 4, 1, 1, 5, 410, false, 'Answered 410 Gone', 'Not today', 'http://receiver.invalid/gone', '00-e888cb7fa9984123a763c9746a29904e-a763c9746a29904e-00', '{"payload":"full"}', false),
	(1, '2026-12-31 13:56:01.937+00', 6, 1, 1, 31, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-c5412f34ac624eeaad1232c37b15df4d-ad1232c37b15df4d-00', '{"payload":"full"}', false),
	(2, '2026-12-31 13:56:01.977+00', 6, 1, 1, 2, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-20d4ea13d03a41dda1f74337bf844070-a1f74337bf844070-00', '{"payload":"full"}', false),
	(3, '2026-12-31 13:56:01.983+00', 6, 1, 1, 4, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-06907e514f1d4898894a68ed9e58c321-894a68ed9e58c321-00', '{"payload":"full"}', false),
	(4, '2026-12-31 13:56:01.988+00', 6, 1, 1, 5, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-187e50c9c6e44e76a9f8811b21b8ef89-a9f8811b21b8ef89-00', '{"payload":"full"}', false),
	(5, '2026-12-31 13:56:01.999+00', 6, 1, 1, 5, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-98f10454c4374f6a81790601f034458c-81790601f034458c-00', '{"payload":"full"}', false),
	(6, '2026-12-31 13:56:02.007+00', 6, 1, 1, 2, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-aa6a6e6289aa4363a8cd76801bf38229-a8cd76801bf38229-00', '{"payload":"full"}', false),
	(7, '2026-12-31 13:56:02.021+00', 6, 1, 1, 7, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-834f13a85fec44edbc4a066e3d89b1d4-bc4a066e3d89b1d4-00', '{"payload":"full"}', false),
	(8, '2026-12-31 13:56:02.038+00', 6, 1, 1, 7, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-5a048d9c5b6d48bb8beeeed0c4bb09d7-8beeeed0c4bb09d7-00', '{"payload":"full"}', false),
	(1, '2026-12-31 13:56:02.466+00', 6, 2, 1, 2, 204, false, NULL, '', 'http://receiver.invalid/replayed', '00-c5412f34ac624eeaad1232c37b15df4d-ad1232c37b15df4d-00', '{"payload":"full"}', false),
	(2, '2026-12-31 13:56:02.578+00', 6, 2, 1, 2, 204, false, NULL, '', 'http://receiver.invalid/replayed', '00-20d4ea13d03a41dda1f74337bf844070-a1f74337bf844070-00', '{"payload":"full"}', false),
	(10, '2026-12-31 13:56:05.125+00', 7, 1, 1, 19, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-142f23cb1e2640ffa0af4ae0cc9ae2ae-a0af4ae0cc9ae2ae-00', '{"payload":"full"}', false),
	(9, '2026-12-31 13:56:05.12+00', 7, 1, 1, 28, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-c59daf69901742329412679425a61cc4-9412679425a61cc4-00', '{"payload":"full"}', false),
	(11, '2026-12-31 13:56:05.126+00', 7, 1, 1, 23, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-8c421192929f4f94a20bd5f55bcf90c7-a20bd5f55bcf90c7-00', '{"payload":"full"}', false),
	(12, '2026-12-31 13:56:05.126+00', 7, 1, 1, 23, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-c15c6c5190b74333a79ac11bf5fa6111-a79ac11bf5fa6111-00', '{"payload":"full"}', false);

INSERT INTO surehook_history.deliveries VALUES
	(1, '2026-12-31 13:55:49.857+00', NULL, 1, 1, 1, 1, 'succeeded', NULL),
	(2, '2026-12-31 13:55:50.652+00', NULL, 2, 1, 1, 2, 'dead', 'exhausted'),
	(3, '2026-12-31 13:55:50.898+00', NULL, 3, 1, 1, 1, 'dead', 'client_error'),
	(4, '2026-12-31 13:55:51.033+00', NULL, 4, 1, 1, 1, 'dead', 'endpoint_disabled'),
	(5, '2026-12-31 13:55:55.523+00', NULL, 5, 1, 1, 1, 'dead', 'expired'),
	(6, '2026-12-31 13:55:58.043+00', NULL, 5, 1, 2, 1, 'cancelled', NULL),
	(3, '2026-12-31 13:56:01.987+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(4, '2026-12-31 13:56:01.993+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(5, '2026-12-31 13:56:02.004+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(6, '2026-12-31 13:56:02.009+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(7, '2026-12-31 13:56:02.028+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(8, '2026-12-31 13:56:02.045+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(1, '2026-12-31 13:56:02.468+00', NULL, 6, 3, 2, 1, 'succeeded', NULL),
	(2, '2026-12-31 13:56:02.58+00', NULL, 6, 3, 2, 1, 'succeeded', NULL),
	(10, '2026-12-31 13:56:05.144+00', '2026-12-31 13:57:00.348+00', 7, 3, 1, 1, 'pending', NULL),
	(9, '2026-12-31 13:56:05.148+00', '2026-12-31 13:56:55.877+00', 7, 3, 1, 1, 'pending', NULL),
	(11, '2026-12-31 13:56:05.149+00', '2026-12-31 13:57:00.448+00', 7, 3, 1, 1, 'pending', NULL),
	(12, '2026-12-31 13:56:05.149+00', '2026-12-31 13:57:08.294+00', 7, 3, 1, 1, 'pending', NULL);

INSERT INTO surehook_history.stats VALUES
	('2026-12-31 13:55:00+00', 22, 1, 225, 1, 0),
	('2026-12-31 13:55:00+00', 5, 2, 165, 0, 1),
	('2026-12-31 13:55:00+00', 3, 2, 144, 0, 1),
	('2026-12-31 13:55:00+00', 4, 3, 156, 0, 1),
	('2026-12-31 13:55:00+00', 5, 4, 165, 0, 1),
	('2026-12-31 13:55:00+00', 31, 6, 239, 0, 1),
	('2026-12-31 13:55:00+00', 4, 6, 156, 0, 1),
	('2026-12-31 13:55:00+00', 10, 6, 165, 0, 2),
	('2026-12-31 13:55:00+00', 14, 6, 178, 0, 2),
	('2026-12-31 13:55:00+00', 8, 6, 128, 2, 2),
	('2026-12-31 13:55:00+00', 19, 7, 219, 0, 1),
	('2026-12-31 13:55:00+00', 46, 7, 226, 0, 2),
	('2026-12-31 13:55:00+00', 28, 7, 234, 0, 1);

INSERT INTO surehook_ingest.events_1 VALUES
	(1, '2026-12-31 13:55:49.746+00', 1, false, 'healthy-1', NULL, 'healthy', '1', 'order-1', '{1}', '00-85ac24b5a7ad4004916be05827e26775-916be05827e26775-00', '{"id":"healthy-1","type":"healthy","created":"2026-12-31T13:55:49.746Z","api_version":"1","sequence":1,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(2, '2026-12-31 13:55:50.064+00', 1, false, 'exhausted-2', NULL, 'exhausted', '1', 'order-1', '{2}', '00-76e659052c744192ade3d16dc9e34368-ade3d16dc9e34368-00', '{"id":"exhausted-2","type":"exhausted","created":"2026-12-31T13:55:50.064Z","api_version":"1","sequence":2,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(3, '2026-12-31 13:55:50.879+00', 1, false, 'refusing-3', NULL, 'refusing', '1', 'order-1', '{3}', '00-e12359c8fc594a109e9cdb3a15e07316-9e9cdb3a15e07316-00', '{"id":"refusing-3","type":"refusing","created":"2026-12-31T13:55:50.879Z","api_version":"1","sequence":3,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(4, '2026-12-31 13:55:51.009+00', 1, false, 'gone-4', NULL, 'gone', '1', 'order-1', '{4}', '00-e888cb7fa9984123a763c9746a29904e-a763c9746a29904e-00', '{"id":"gone-4","type":"gone","created":"2026-12-31T13:55:51.009Z","api_version":"1","sequence":4,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(1, '2026-12-31 13:55:51.195+00', 2, false, 'evt_01MB665DR3YPNHNH8FKX5NCF4Y', NULL, 'endpoint.disabled', '1', NULL, '{}', '00-44456f5175d348d3abdc421f62caa37d-abdc421f62caa37d-00', '{"id":"evt_01MB665DR3YPNHNH8FKX5NCF4Y","type":"endpoint.disabled","created":"2026-12-31T13:55:51.162Z","api_version":"1","sequence":1,"data":{"url": "http://receiver.invalid/gone", "reason": "gone", "tenant_id": "acme", "last_error": "Answered 410 Gone", "endpoint_id": "ep_01MB665DJGP4XYQGG57K7H47SR", "failing_since": "2026-12-31T13:55:51.033Z", "failure_streak": 1, "last_status_code": 410, "last_response_body": "Not today"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(5, '2026-12-31 13:55:52.677+00', 1, false, 'paused-5', NULL, 'paused', '1', 'order-1', '{5}', '00-bbe8435480234cdab04d1f8595e72f18-b04d1f8595e72f18-00', '{"id":"paused-5","type":"paused","created":"2026-12-31T13:55:52.677Z","api_version":"1","sequence":5,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(2, '2026-12-31 13:55:56.411+00', 2, false, 'evt_01MB665JTYHK15DXGNMAZWPZDZ', NULL, 'deliveries.dead', '1', NULL, '{}', '00-e66d0e3362644fc6b6ca0707e50633cc-b6ca0707e50633cc-00', '{"id":"evt_01MB665JTYHK15DXGNMAZWPZDZ","type":"deliveries.dead","created":"2026-12-31T13:55:56.381Z","api_version":"1","sequence":2,"data":{"url": "http://receiver.invalid/exhausted", "count": 1, "reason": null, "tenant_id": "acme", "last_error": "Answered 500 Internal Server Error", "endpoint_id": "ep_01MB665CMM1M10XQ41PQBRBD5N", "failing_since": "2026-12-31T13:55:50.085Z", "failure_streak": 2, "last_status_code": 500, "last_response_body": "Not today"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(3, '2026-12-31 13:55:56.419+00', 2, false, 'evt_01MB665JV3PKY2MQ9X7MR99W0S', NULL, 'deliveries.dead', '1', NULL, '{}', '00-16ec9cb95f374bb79336305857579a5f-9336305857579a5f-00', '{"id":"evt_01MB665JV3PKY2MQ9X7MR99W0S","type":"deliveries.dead","created":"2026-12-31T13:55:56.386Z","api_version":"1","sequence":3,"data":{"url": "http://receiver.invalid/refusing", "count": 1, "reason": null, "tenant_id": "acme", "last_error": "Answered 400 Bad Request", "endpoint_id": "ep_01MB665DEAZSKRMYPJ87K4EKR7", "failing_since": "2026-12-31T13:55:50.898Z", "failure_streak": 1, "last_status_code": 400, "last_response_body": "Not today"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(6, '2026-12-31 13:55:57.936+00', 1, false, 'paused-6', NULL, 'paused', '1', 'order-1', '{5}', '00-20694e5da823444ca65afbb69a09b85e-a65afbb69a09b85e-00', '{"id":"paused-6","type":"paused","created":"2026-12-31T13:55:57.936Z","api_version":"1","sequence":6,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(7, '2026-12-31 13:56:01.773+00', 1, false, 'paused-7', NULL, 'paused', '1', 'order-1', '{5}', '00-6726e333ce3448218dad1250b92f2a75-8dad1250b92f2a75-00', '{"id":"paused-7","type":"paused","created":"2026-12-31T13:56:01.773Z","api_version":"1","sequence":7,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(8, '2026-12-31 13:56:01.782+00', 1, false, 'paused-8', NULL, 'paused', '1', 'order-1', '{5}', '00-21ddc2bf3d194a1985fd0170605f739a-85fd0170605f739a-00', '{"id":"paused-8","type":"paused","created":"2026-12-31T13:56:01.782Z","api_version":"1","sequence":8,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(9, '2026-12-31 13:56:01.791+00', 1, false, 'paused-9', NULL, 'paused', '1', 'order-1', '{5}', '00-729af7227319417ea01123405cf8cfa0-a01123405cf8cfa0-00', '{"id":"paused-9","type":"paused","created":"2026-12-31T13:56:01.791Z","api_version":"1","sequence":9,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(1, '2026-12-31 13:56:01.909+00', 3, false, 'replayed-10', NULL, 'replayed', '1', 'order-1', '{6}', '00-c5412f34ac624eeaad1232c37b15df4d-ad1232c37b15df4d-00', '{"id":"replayed-10","type":"replayed","created":"2026-12-31T13:56:01.909Z","api_version":"1","sequence":1,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(2, '2026-12-31 13:56:01.926+00', 3, false, 'replayed-11', NULL, 'replayed', '1', 'order-1', '{6}', '00-20d4ea13d03a41dda1f74337bf844070-a1f74337bf844070-00', '{"id":"replayed-11","type":"replayed","created":"2026-12-31T13:56:01.926Z","api_version":"1","sequence":2,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(3, '2026-12-31 13:56:01.939+00', 3, false, 'replayed-12', NULL, 'replayed', '1', 'order-1', '{6}', '00-06907e514f1d4898894a68ed9e58c321-894a68ed9e58c321-00', '{"id":"replayed-12","type":"replayed","created":"2026-12-31T13:56:01.939Z","api_version":"1","sequence":3,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(4, '2026-12-31 13:56:01.949+00', 3, false, 'replayed-13', NULL, 'replayed', '1', 'order-1', '{6}', '00-187e50c9c6e44e76a9f8811b21b8ef89-a9f8811b21b8ef89-00', '{"id":"replayed-13","type":"replayed","created":"2026-12-31T13:56:01.949Z","api_version":"1","sequence":4,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(5, '2026-12-31 13:56:01.968+00', 3, false, 'replayed-14', NULL, 'replayed', '1', 'order-1', '{6}', '00-98f10454c4374f6a81790601f034458c-81790601f034458c-00', '{"id":"replayed-14","type":"replayed","created":"2026-12-31T13:56:01.968Z","api_version":"1","sequence":5,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(6, '2026-12-31 13:56:01.982+00', 3, false, 'replayed-15', NULL, 'replayed', '1', 'order-1', '{6}', '00-aa6a6e6289aa4363a8cd76801bf38229-a8cd76801bf38229-00', '{"id":"replayed-15","type":"replayed","created":"2026-12-31T13:56:01.982Z","api_version":"1","sequence":6,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(7, '2026-12-31 13:56:01.999+00', 3, false, 'replayed-16', NULL, 'replayed', '1', 'order-1', '{6}', '00-834f13a85fec44edbc4a066e3d89b1d4-bc4a066e3d89b1d4-00', '{"id":"replayed-16","type":"replayed","created":"2026-12-31T13:56:01.999Z","api_version":"1","sequence":7,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(8, '2026-12-31 13:56:02.012+00', 3, false, 'replayed-17', NULL, 'replayed', '1', 'order-1', '{6}', '00-5a048d9c5b6d48bb8beeeed0c4bb09d7-8beeeed0c4bb09d7-00', '{"id":"replayed-17","type":"replayed","created":"2026-12-31T13:56:02.012Z","api_version":"1","sequence":8,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(4, '2026-12-31 13:56:02.418+00', 2, false, 'evt_01MB665RQ8E8GR04H5N3M3CCA2', NULL, 'deliveries.dead', '1', NULL, '{}', '00-79816fa90f5444a3b4c60a74df24ba59-b4c60a74df24ba59-00', '{"id":"evt_01MB665RQ8E8GR04H5N3M3CCA2","type":"deliveries.dead","created":"2026-12-31T13:56:02.406Z","api_version":"1","sequence":4,"data":{"url": "http://receiver.invalid/paused", "count": 1, "reason": null, "tenant_id": "acme", "last_error": null, "endpoint_id": "ep_01MB665DRWJFWMEH5X20559E30", "failing_since": null, "failure_streak": 0, "last_status_code": null, "last_response_body": null}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(9, '2026-12-31 13:56:05.068+00', 3, false, 'retried-18', NULL, 'retried', '1', 'order-1', '{7}', '00-c59daf69901742329412679425a61cc4-9412679425a61cc4-00', '{"id":"retried-18","type":"retried","created":"2026-12-31T13:56:05.068Z","api_version":"1","sequence":9,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(10, '2026-12-31 13:56:05.076+00', 3, false, 'retried-19', NULL, 'retried', '1', 'order-1', '{7}', '00-142f23cb1e2640ffa0af4ae0cc9ae2ae-a0af4ae0cc9ae2ae-00', '{"id":"retried-19","type":"retried","created":"2026-12-31T13:56:05.076Z","api_version":"1","sequence":10,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(11, '2026-12-31 13:56:05.082+00', 3, false, 'retried-20', NULL, 'retried', '1', 'order-1', '{7}', '00-8c421192929f4f94a20bd5f55bcf90c7-a20bd5f55bcf90c7-00', '{"id":"retried-20","type":"retried","created":"2026-12-31T13:56:05.082Z","api_version":"1","sequence":11,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(12, '2026-12-31 13:56:05.092+00', 3, false, 'retried-21', NULL, 'retried', '1', 'order-1', '{7}', '00-c15c6c5190b74333a79ac11bf5fa6111-a79ac11bf5fa6111-00', '{"id":"retried-21","type":"retried","created":"2026-12-31T13:56:05.092Z","api_version":"1","sequence":12,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(13, '2026-12-31 13:56:05.778+00', 3, false, 'late-22', NULL, 'late', '1', 'order-1', '{8}', '00-0e9ba9637e0541dbbf29b5c2936213cf-bf29b5c2936213cf-00', '{"id":"late-22","type":"late","created":"2026-12-31T13:56:05.778Z","api_version":"1","sequence":13,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(14, '2026-12-31 13:56:05.789+00', 3, false, 'retried-23', NULL, 'retried', '1', 'order-1', '{7}', '00-209925692cf241f39dee5d0ef62bb60f-9dee5d0ef62bb60f-00', '{"id":"retried-23","type":"retried","created":"2026-12-31T13:56:05.789Z","api_version":"1","sequence":14,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(15, '2026-12-31 13:56:05.953+00', 3, false, 'late-24', NULL, 'late', '1', 'order-1', '{8}', '00-ff15df0c962f43d48c3f0b9878d863d5-8c3f0b9878d863d5-00', '{"id":"late-24","type":"late","created":"2026-12-31T13:56:05.953Z","api_version":"1","sequence":15,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(16, '2026-12-31 13:56:05.959+00', 3, false, 'late-25', NULL, 'late', '1', 'order-1', '{8}', '00-f3e0921a81374616b716b8921942f898-b716b8921942f898-00', '{"id":"late-25","type":"late","created":"2026-12-31T13:56:05.959Z","api_version":"1","sequence":16,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1);

INSERT INTO surehook_ingest.known_topics VALUES
	('t_da39904da7.ingest', 't_da39904da7.events', 'wdHCbgA48lTpPzL_znWdeQ/EWjzvciFSyGfL53E8tpZdg', '2026-12-31 13:55:48.193+00');

INSERT INTO surehook_ingest.periods VALUES
	(-1, '2026-12-31 13:55:44.675502+00', NULL, NULL, 0, 0);

INSERT INTO surehook_ingest.rejected_inputs OVERRIDING SYSTEM VALUE VALUES
	(1, '2026-12-31 13:56:05.473249+00', 0, 1798725365465, 0, 0, 'rej_1fdfe80319118e403ce0482399124eb0', 't_da39904da7.events', NULL, NULL, NULL, 'invalid_json', 'The body is not JSON in UTF-8: Expected '','' or ''}'' after property value in JSON at position 19', NULL, '\x7b2274656e616e745f6964223a2261636d6522', '[]');

INSERT INTO surehook_ingest.streams OVERRIDING SYSTEM VALUE VALUES
	(3, 'globex', 0, 16, '2026-12-31 13:56:05.959+00', 0, '2026-12-31 13:56:01.906125+00', NULL, NULL, NULL, NULL),
	(1, 'acme', 0, 9, '2026-12-31 13:56:01.791+00', 0, '2026-12-31 13:55:49.742391+00', NULL, NULL, NULL, NULL),
	(2, '_surehook', 0, 4, '2026-12-31 13:56:02.418+00', 0, '2026-12-31 13:55:51.191677+00', NULL, NULL, NULL, NULL);

INSERT INTO surehook_recovery.endpoint_states VALUES
	(4, 'disabled', 'gone', NULL, NULL, 1, '2026-12-31 13:55:51.033+00', 'Answered 410 Gone', 410, 'Not today', NULL, '2026-12-31 13:55:51.033+00', '{4.4.1.1}', 'disabled', 0, NULL, NULL, NULL),
	(2, 'enabled', NULL, NULL, NULL, 2, '2026-12-31 13:55:50.085+00', 'Answered 500 Internal Server Error', 500, 'Not today', NULL, '2026-12-31 13:55:50.652+00', '{2.2.1.2}', NULL, 0, NULL, '2026-12-31 13:55:56.381104+00', NULL),
	(3, 'enabled', NULL, NULL, NULL, 1, '2026-12-31 13:55:50.898+00', 'Answered 400 Bad Request', 400, 'Not today', NULL, '2026-12-31 13:55:50.898+00', '{3.3.1.1}', NULL, 0, NULL, '2026-12-31 13:55:56.386488+00', NULL),
	(5, 'paused', NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2026-12-31 13:55:55.523+00', '{5.5.1.1}', NULL, 0, NULL, '2026-12-31 13:56:02.406984+00', NULL),
	(6, 'enabled', NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, '2026-12-31 13:56:02.468+00', '2026-12-31 13:56:02.045+00', '{6.8.1.1}', NULL, 8, '2026-12-31 13:56:02.053+00', NULL, NULL),
	(7, 'enabled', NULL, NULL, NULL, 4, '2026-12-31 13:56:05.144+00', 'Answered 500 Internal Server Error', 500, '', NULL, '2026-12-31 13:56:05.149+00', '{7.11.1.1,7.12.1.1}', NULL, 0, NULL, NULL, NULL);

INSERT INTO surehook_recovery.replay_items VALUES
	(6, '2026-12-31 13:55:57.986175+00', NULL, 5, 1, 2, true, false, true, '00-20694e5da823444ca65afbb69a09b85e-a65afbb69a09b85e-00', NULL),
	(1, '2026-12-31 13:56:02.45948+00', NULL, 6, 3, 2, false, false, true, '00-c5412f34ac624eeaad1232c37b15df4d-ad1232c37b15df4d-00', 'rpl_01MB665RK6AWET0P528F1GWHQ5'),
	(2, '2026-12-31 13:56:02.572026+00', NULL, 6, 3, 2, false, false, true, '00-20d4ea13d03a41dda1f74337bf844070-a1f74337bf844070-00', 'rpl_01MB665RK6AWET0P528F1GWHQ5'),
	(4, '2026-12-31 13:56:02.801535+00', '2026-12-31 13:56:05.240057+00', 6, 3, 2, false, false, false, '00-187e50c9c6e44e76a9f8811b21b8ef89-a9f8811b21b8ef89-00', 'rpl_01MB665RK6AWET0P528F1GWHQ5'),
	(3, '2026-12-31 13:56:02.801485+00', '2026-12-31 13:56:05.240062+00', 6, 3, 2, false, false, false, '00-06907e514f1d4898894a68ed9e58c321-894a68ed9e58c321-00', 'rpl_01MB665RK6AWET0P528F1GWHQ5');

INSERT INTO surehook_recovery.replays VALUES
	('rpl_01MB665RK6AWET0P528F1GWHQ5', 6, 'dead', NULL, NULL, NULL, 'running', 8, 4, 2, 2, 0, 4, 8, 1.9583533333333332, NULL, '2026-12-31 13:56:02.275+00', NULL, false, NULL, NULL, NULL);

INSERT INTO surehook_relay.sources VALUES
	('event store', 'surehook_16977', NULL, '1', '723f669c-8efa-452b-a7c8-239724f4c14c', '2026-12-31 13:56:05.984889+00', '2026-12-31 13:56:15.984889+00', 'stopped', NULL, 0, 63144, '17287.946.17289.17290.17562');

SELECT pg_catalog.setval('surehook.migrations_id_seq', 76, true);

SELECT pg_catalog.setval('surehook_control.endpoints_endpoint_seq', 8, true);

SELECT pg_catalog.setval('surehook_ingest.rejected_inputs_position_seq', 1, true);

SELECT pg_catalog.setval('surehook_ingest.streams_stream_seq', 3, true);

SELECT pg_catalog.setval('surehook_recovery.outbox_id_seq', 4, true);

ALTER TABLE ONLY surehook.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_control.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (at, id);

ALTER TABLE ONLY surehook_control.ended_links
    ADD CONSTRAINT ended_links_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_control.endpoints
    ADD CONSTRAINT endpoints_id_key UNIQUE (id);

ALTER TABLE ONLY surehook_control.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY surehook_control.endpoints
    ADD CONSTRAINT endpoints_tenant_id_idempotency_key_key UNIQUE (tenant_id, idempotency_key);

ALTER TABLE ONLY surehook_control.event_types
    ADD CONSTRAINT event_types_pkey PRIMARY KEY (type);

ALTER TABLE ONLY surehook_control.keyed_requests
    ADD CONSTRAINT keyed_requests_pkey PRIMARY KEY (key);

ALTER TABLE ONLY surehook_control.keys
    ADD CONSTRAINT keys_hash_key UNIQUE (hash);

ALTER TABLE ONLY surehook_control.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_control.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_control.transformations
    ADD CONSTRAINT transformations_pkey PRIMARY KEY (endpoint, version);

ALTER TABLE ONLY surehook_delivery.backlog
    ADD CONSTRAINT backlog_pkey PRIMARY KEY (endpoint, tried, sequence, run, attempt);

ALTER TABLE ONLY surehook_delivery.held_jobs
    ADD CONSTRAINT held_jobs_pkey PRIMARY KEY (endpoint, sequence, run, attempt);

ALTER TABLE ONLY surehook_delivery.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY surehook_delivery.retry_afters
    ADD CONSTRAINT retry_afters_pkey PRIMARY KEY (endpoint, until, asked_at);

ALTER TABLE ONLY surehook_delivery.turn_cursors
    ADD CONSTRAINT turn_cursors_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY surehook_delivery.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (endpoint, sequence);

ALTER TABLE ONLY surehook_history.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (endpoint, sequence, run, attempt, started_at);

ALTER TABLE ONLY surehook_history.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (endpoint, sequence);

ALTER TABLE ONLY surehook_history.erasure_progress
    ADD CONSTRAINT erasure_progress_pkey PRIMARY KEY (erasure);

ALTER TABLE ONLY surehook_history.listed_feeds
    ADD CONSTRAINT listed_feeds_pkey PRIMARY KEY (stream);

ALTER TABLE ONLY surehook_history.stats
    ADD CONSTRAINT stats_pkey PRIMARY KEY (endpoint, start, duration_class);

ALTER TABLE ONLY surehook_ingest.discarded_inputs
    ADD CONSTRAINT discarded_inputs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_ingest.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_ingest.events_1
    ADD CONSTRAINT events_1_id_stream_key UNIQUE (id, stream);

ALTER TABLE ONLY surehook_ingest.events_1
    ADD CONSTRAINT events_1_pkey PRIMARY KEY (stream, sequence);

ALTER TABLE ONLY surehook_ingest.events_loose
    ADD CONSTRAINT events_id_stream_key UNIQUE (id, stream);

ALTER TABLE ONLY surehook_ingest.events_loose
    ADD CONSTRAINT events_pkey PRIMARY KEY (stream, sequence);

ALTER TABLE ONLY surehook_ingest.keyed_requests
    ADD CONSTRAINT keyed_requests_pkey PRIMARY KEY (key);

ALTER TABLE ONLY surehook_ingest.known_topics
    ADD CONSTRAINT known_topics_pkey PRIMARY KEY (consumer_group, topic);

ALTER TABLE ONLY surehook_ingest.periods
    ADD CONSTRAINT periods_pkey PRIMARY KEY (period);

ALTER TABLE ONLY surehook_ingest.rejected_inputs
    ADD CONSTRAINT rejected_inputs_id_key UNIQUE (id);

ALTER TABLE ONLY surehook_ingest.rejected_inputs
    ADD CONSTRAINT rejected_inputs_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY surehook_ingest.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (stream);

ALTER TABLE ONLY surehook_ingest.streams
    ADD CONSTRAINT streams_tenant_id_generation_key UNIQUE (tenant_id, generation);

ALTER TABLE ONLY surehook_ingest.unmatched_events
    ADD CONSTRAINT unmatched_events_pkey PRIMARY KEY (kind, name, hour);

ALTER TABLE ONLY surehook_recovery.dismissed_endpoints
    ADD CONSTRAINT dismissed_endpoints_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY surehook_recovery.endpoint_states
    ADD CONSTRAINT endpoint_states_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY surehook_recovery.erasure_progress
    ADD CONSTRAINT erasure_progress_pkey PRIMARY KEY (erasure);

ALTER TABLE ONLY surehook_recovery.keyed_requests
    ADD CONSTRAINT keyed_requests_pkey PRIMARY KEY (key);

ALTER TABLE ONLY surehook_recovery.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_recovery.outbox
    ADD CONSTRAINT outbox_event_id_key UNIQUE (event_id);

ALTER TABLE ONLY surehook_recovery.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_recovery.repair_cursors
    ADD CONSTRAINT repair_cursors_pkey PRIMARY KEY (stream);

ALTER TABLE ONLY surehook_recovery.repair_rechecks
    ADD CONSTRAINT repair_rechecks_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY surehook_recovery.replay_items
    ADD CONSTRAINT replay_items_pkey PRIMARY KEY (endpoint, sequence, run);

ALTER TABLE ONLY surehook_recovery.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_recovery.told_expiries
    ADD CONSTRAINT told_expiries_pkey PRIMARY KEY (endpoint, part, expires_at);

ALTER TABLE ONLY surehook_relay.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (name);

CREATE INDEX activity_by_action ON surehook_control.activity USING btree (action, at, id);

CREATE INDEX activity_by_actor ON surehook_control.activity USING btree (actor, at, id);

CREATE INDEX activity_by_endpoint ON surehook_control.activity USING btree (endpoint_id, at, id);

CREATE INDEX activity_by_tenant ON surehook_control.activity USING btree (tenant_id, at, id);

CREATE INDEX ended_links_by_expiry ON surehook_control.ended_links USING btree (expires_at);

CREATE UNIQUE INDEX endpoints_by_uid ON surehook_control.endpoints USING btree (uid, tenant_id) WHERE ((uid IS NOT NULL) AND (deleted_at IS NULL));

CREATE INDEX endpoints_with_tls ON surehook_control.endpoints USING btree (endpoint) WHERE ((tls IS NOT NULL) AND (deleted_at IS NULL));

CREATE INDEX keyed_requests_by_age ON surehook_control.keyed_requests USING btree (created_at);

CREATE UNIQUE INDEX tenants_by_alias ON surehook_control.tenants USING btree (alias) WHERE (alias IS NOT NULL);

CREATE UNIQUE INDEX tenants_by_uid ON surehook_control.tenants USING btree (uid) WHERE (uid IS NOT NULL);

CREATE INDEX backlog_batches ON surehook_delivery.backlog USING btree (batch) WHERE (batch IS NOT NULL);

CREATE INDEX backlog_by_age ON surehook_delivery.backlog USING btree (endpoint, run_started_at) WHERE (run_started_at > '-infinity'::timestamp with time zone);

CREATE INDEX backlog_tests ON surehook_delivery.backlog USING btree (endpoint, sequence, run) WHERE test;

CREATE INDEX held_jobs_by_age ON surehook_delivery.held_jobs USING btree (endpoint, ordering, run_started_at) WHERE (run_started_at > '-infinity'::timestamp with time zone);

CREATE INDEX turns_by_state ON surehook_delivery.turns USING btree (finished, endpoint, sequence);

CREATE INDEX turns_by_subject ON surehook_delivery.turns USING btree (endpoint, subject, sequence) WHERE ((NOT finished) AND (subject IS NOT NULL));

CREATE INDEX deliveries_by_reason ON surehook_history.deliveries USING btree (reason, endpoint, sequence) WHERE (reason IS NOT NULL);

CREATE INDEX deliveries_by_status ON surehook_history.deliveries USING btree (status, endpoint, sequence);

CREATE INDEX deliveries_due ON surehook_history.deliveries USING btree (next_attempt_at) WHERE (next_attempt_at IS NOT NULL);

CREATE INDEX erasures_running ON surehook_ingest.erasures USING btree (created_at, id) WHERE (finished_at IS NULL);

CREATE INDEX events_1_accepted_at_idx ON surehook_ingest.events_1 USING btree (accepted_at);

CREATE INDEX events_1_erasure_sequence_idx ON surehook_ingest.events_1 USING btree (erasure, sequence) WHERE (erasure IS NOT NULL);

CREATE INDEX events_1_original_id_idx ON surehook_ingest.events_1 USING hash (original_id) WHERE (original_id IS NOT NULL);

CREATE INDEX events_1_subject_stream_sequence_idx ON surehook_ingest.events_1 USING btree (subject, stream, sequence) WHERE (subject IS NOT NULL);

CREATE INDEX events_1_tags_idx ON surehook_ingest.events_1 USING gin (tags) WITH (gin_pending_list_limit='512') WHERE (tags IS NOT NULL);

CREATE INDEX events_1_type_stream_sequence_idx ON surehook_ingest.events_1 USING btree (type, stream, sequence);

CREATE INDEX events_by_erasure ON surehook_ingest.events_loose USING btree (erasure, sequence) WHERE (erasure IS NOT NULL);

CREATE INDEX events_by_original_id ON surehook_ingest.events_loose USING hash (original_id) WHERE (original_id IS NOT NULL);

CREATE INDEX events_by_subject ON surehook_ingest.events_loose USING btree (subject, stream, sequence) WHERE (subject IS NOT NULL);

CREATE INDEX events_by_tag ON surehook_ingest.events_loose USING gin (tags) WITH (gin_pending_list_limit='512') WHERE (tags IS NOT NULL);

CREATE INDEX events_by_time ON surehook_ingest.events_loose USING btree (accepted_at);

CREATE INDEX events_by_type ON surehook_ingest.events_loose USING btree (type, stream, sequence);

CREATE INDEX keyed_requests_by_age ON surehook_ingest.keyed_requests USING btree (created_at);

CREATE INDEX rejected_inputs_by_age ON surehook_ingest.rejected_inputs USING btree (rejected_at);

CREATE INDEX rejected_inputs_by_source ON surehook_ingest.rejected_inputs USING btree (COALESCE(outbox, topic), "position");

CREATE INDEX rejected_inputs_by_tenant ON surehook_ingest.rejected_inputs USING btree (tenant_id, "position");

CREATE INDEX endpoint_states_untold ON surehook_recovery.endpoint_states USING btree (untold_dead_since) WHERE (untold_dead_since IS NOT NULL);

CREATE INDEX keyed_requests_by_age ON surehook_recovery.keyed_requests USING btree (created_at);

CREATE INDEX notices_by_recipient ON surehook_recovery.notices USING btree (endpoint, recipient, created_at);

CREATE INDEX notices_due ON surehook_recovery.notices USING btree (send_at);

CREATE INDEX replay_items_open ON surehook_recovery.replay_items USING btree (follow_at) WHERE (follow_at IS NOT NULL);

CREATE INDEX replays_by_endpoint ON surehook_recovery.replays USING btree (endpoint, id);

CREATE INDEX replays_running ON surehook_recovery.replays USING btree (endpoint, id) WHERE (status = 'running'::text);

ALTER TABLE ONLY surehook_control.transformations
    ADD CONSTRAINT transformations_endpoint_fkey FOREIGN KEY (endpoint) REFERENCES surehook_control.endpoints(endpoint) ON DELETE CASCADE;

CREATE PUBLICATION surehook WITH (publish = 'insert', publish_via_partition_root = true);

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_ingest.events (sequence, accepted_at, stream, test, endpoints, traceparent, period);

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_recovery.outbox;

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_recovery.replay_items;

