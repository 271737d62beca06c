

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

CREATE FUNCTION surehook_history.skip_first_attempt() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
        BEGIN
          PERFORM FROM surehook_history.deliveries
          WHERE endpoint = NEW.endpoint AND sequence = NEW.sequence AND started_at = NEW.started_at;
          RETURN CASE WHEN NOT FOUND THEN NEW END;
        END
      $$;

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

CREATE TABLE surehook_history.deliveries (
    sequence bigint NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    next_attempt_at timestamp with time zone,
    endpoint integer NOT NULL,
    stream integer NOT NULL,
    run integer NOT NULL,
    attempt integer NOT NULL,
    status text NOT NULL,
    reason text,
    started_at timestamp with time zone,
    duration_ms integer,
    status_code integer,
    response_body text,
    url text,
    trace bytea,
    shaping text
);

CREATE VIEW surehook.attempts AS
 SELECT made.sequence,
    made.started_at,
    made.endpoint,
    made.run,
    made.attempt,
    made.duration_ms,
    made.status_code,
    made.test,
    made.error,
    made.response_body,
    made.url,
    made.traceparent,
    made.shaping,
    made.response_truncated
   FROM ( SELECT attempts.sequence,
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
           FROM surehook_history.attempts
        UNION ALL
         SELECT deliveries.sequence,
            deliveries.started_at,
            deliveries.endpoint,
            1,
            1,
            deliveries.duration_ms,
            deliveries.status_code,
            false,
            NULL::text AS text,
            deliveries.response_body,
            deliveries.url,
            regexp_replace(encode(deliveries.trace, 'hex'::text), '(.{32})(.{16})'::text, '00-\1-\2-'::text) AS regexp_replace,
            COALESCE(deliveries.shaping, '{"payload":"full"}'::text) AS "coalesce",
            false
           FROM surehook_history.deliveries) made
  WHERE (made.started_at IS NOT NULL);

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
    event_id text,
    counted_through bigint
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
	(76, 1798400002611, 'ListViews1798400002611'),
	(77, 1798400002700, 'FirstAttempts1798400002700'),
	(78, 1798400002701, 'FirstAttemptsView1798400002701'),
	(79, 1798400002710, 'CountedThrough1798400002710');

INSERT INTO surehook_control.activity VALUES
	('2027-01-01 07:40:00.868+00', 'act_04G48PCAZ2EGENGT65BEJ26TER', 'admin', 'admin', '127.0.0.1', NULL, 'secret.rotated', 'acme', 0, 'ep_01MB831Q9RQVBTYYN4FGZ8275Q', NULL, '{"secret":{"before":"[hidden]","after":"[hidden]"},"previous_expires_at":{"before":null,"after":"2126-12-09T07:40:00.849Z"}}'),
	('2027-01-01 07:40:02.718+00', 'act_01MB8320RWR89Z6TBWZF66TPAY', 'admin', 'admin', '127.0.0.1', NULL, 'endpoint.created', 'globex', 0, 'ep_01MB8320QVXSGSEEX4JVQ87CP1', NULL, '{"url":{"before":null,"after":"http://receiver.invalid/replayed"},"has_credentials":{"before":null,"after":false},"destination":{"before":null,"after":"http"},"event_types":{"before":null,"after":["replayed"]},"header_names":{"before":null,"after":[]},"payload":{"before":null,"after":"full"},"signing":{"before":null,"after":"hmac"},"max_concurrency":{"before":null,"after":1},"ordering":{"before":null,"after":"none"},"notify_emails":{"before":null,"after":[]},"status":{"before":null,"after":"enabled"},"secret":{"before":null,"after":"[hidden]"}}'),
	('2027-01-01 07:40:03.193+00', 'act_01MB83217RNSPCHTVHND9WNJJN', 'admin', 'admin', '127.0.0.1', NULL, 'replay.created', 'globex', 0, 'ep_01MB8320QVXSGSEEX4JVQ87CP1', 'rpl_01MB83217PMEAZDC7B6EXF60P2', '{"include":{"before":null,"after":"dead"},"total":{"before":null,"after":8}}'),
	('2027-01-01 07:40:05.855+00', 'act_01MB8323TYD958SPS4KM8X15YM', 'admin', 'admin', '127.0.0.1', NULL, 'endpoint.created', 'globex', 0, 'ep_01MB8323TM1TYNP5PE6C71F44P', NULL, '{"url":{"before":null,"after":"http://receiver.invalid/retried"},"has_credentials":{"before":null,"after":false},"destination":{"before":null,"after":"http"},"event_types":{"before":null,"after":["retried"]},"header_names":{"before":null,"after":[]},"payload":{"before":null,"after":"full"},"signing":{"before":null,"after":"hmac"},"max_concurrency":{"before":null,"after":16},"ordering":{"before":null,"after":"none"},"notify_emails":{"before":null,"after":[]},"status":{"before":null,"after":"enabled"},"secret":{"before":null,"after":"[hidden]"}}'),
	('2027-01-01 07:40:06.635+00', 'act_01MB8324KAV4BC76R1NBJ98KRE', 'admin', 'admin', '127.0.0.1', NULL, 'endpoint.created', 'globex', 0, 'ep_01MB8324JYY0KAADH9VCM5H060', NULL, '{"url":{"before":null,"after":"http://receiver.invalid/late"},"has_credentials":{"before":null,"after":false},"destination":{"before":null,"after":"http"},"event_types":{"before":null,"after":["late"]},"header_names":{"before":null,"after":[]},"payload":{"before":null,"after":"full"},"signing":{"before":null,"after":"hmac"},"max_concurrency":{"before":null,"after":16},"ordering":{"before":null,"after":"none"},"notify_emails":{"before":null,"after":[]},"status":{"before":null,"after":"enabled"},"secret":{"before":null,"after":"[hidden]"}}');

INSERT INTO surehook_control.endpoints OVERRIDING SYSTEM VALUE VALUES
	(1, 'ep_01MB831NKHMBXT02X25TYC93RV', 'acme', 'http://receiver.invalid/healthy', NULL, '{healthy}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.bf439184.1AalYHNMGV5SCWrK.EFWvBAP8WQ4XGA2usFPfBQseZqYBtbsZDwdSmKRBTxw8tD/KvYrpSqdsHA3n95ldzqwK8GH8h+lzLAk7uhFzKu2hBc/HC7zWnpIyuqnZAinTFMyOjebY8nE+3wEpBtA9Bn+t8IetOE8=.PIKj5MW32Mg6wcc6oa0csw==', '{x-token}', false, NULL, 1, '2027-01-01 07:39:51.285713+00', '2027-01-01 07:39:51.285713+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, 'ep_01MB831P3DNYTCYZH47BR1B6W6', 'acme', 'http://receiver.invalid/exhausted', NULL, '{exhausted}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.bf439184.WbvLMeZGt4pWsKPo./agw6CwiVEBztDAex3RbzuobcRkxbo+X0nwiKmdm+XNp19hFpCbD0bBhvBKeDCAnieVTONOiP2nM+uKNBFVVGRc+HeJh5kAapolsn3waNo4VaaIfbQnIFVUFTqIeYrEwVJyc1GJqRHswDw==.PzecJfrfjMIqm8s7KgKnzQ==', '{x-token}', false, NULL, 1, '2027-01-01 07:39:51.790693+00', '2027-01-01 07:39:51.790693+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(3, 'ep_01MB831PYFJ7TRZ1724KTX3A99', 'acme', 'http://receiver.invalid/refusing', NULL, '{refusing}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.bf439184.9JroUvynD8e/goRl.mQPBCkPeYeTf3lsGMVo6P2ipuvlyE74t7ziIdfaAzs0liNprZiamtTa7F31m8d5oUVQBQRHrXTYFA1KWeiS8jlJ46jaBZEwz1BQVaR+aalU6yobr5v2W3RAI6rBTsMU/o5YD1HszijMb.zUEYQB4umr9X9j1sYRoMeg==', '{x-token}', false, NULL, 1, '2027-01-01 07:39:52.656719+00', '2027-01-01 07:39:52.656719+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(4, 'ep_01MB831Q2N7255YSB6NCWV0WDJ', 'acme', 'http://receiver.invalid/gone', NULL, '{gone}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.bf439184.5DTs7v8pTfjKaATw.flaf/rN7AWgFmy8n3bfH6Ivq9aMgAo7efBGMnAQZ3BF/sd1I7cC5nYRBB6oN4jVLa5JuAfbpnPuVS+kr+MKzPe6YJ9rcMZdfo61U1QN5sN/5zDSKb1njXy1pSHB60Sryn3bU8hk=.T7WRuznF7dI24/7kVfIjTA==', '{x-token}', false, NULL, 1, '2027-01-01 07:39:52.790208+00', '2027-01-01 07:39:52.790208+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(5, 'ep_01MB831Q9RQVBTYYN4FGZ8275Q', 'acme', 'http://receiver.invalid/paused', NULL, '{paused}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.bf439184.Yoq579oXKK5SXgD7.wkTpEYsiu/9GOSkXtf4+u3x69aN+ftYjH7sWaxqJ0sfqZxM+tFlkF1Opi2OLpFGVhrRYsrHTvCQWkxHvKtx0O8WmbXmXchNRbR3Xm4A2/xesVVpBAPV6zgZAAhPZv5IvhWpKn/Msc+ECxMaZF7dMh2Dtdk/MsNB0kExMEocbyAk4V1EuwXt3ZLGdB2+9XeRzj7NN8Lnf0dDzOSL9IN5oYw==.crnx9ZdK3uvrXC3qKdeZ0g==', '{}', false, NULL, 2, '2027-01-01 07:39:53.017221+00', '2027-01-01 07:40:00.849+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(6, 'ep_01MB8320QVXSGSEEX4JVQ87CP1', 'globex', 'http://receiver.invalid/replayed', NULL, '{replayed}', NULL, 'full', NULL, NULL, 1, NULL, '{}', 'v1.bf439184.LbSQaUPin8tluCox.Z6EOvVE1zJsSi2yuURYIzh6ilHcpNBtHnf2yj59ic9/Z3It0p0knsh5/1av31+sEVu0j5ImanSwhLTvheH66.kAMtS7Q7/PadYmu6kbd8kA==', '{}', false, NULL, 1, '2027-01-01 07:40:02.688677+00', '2027-01-01 07:40:02.688677+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(7, 'ep_01MB8323TM1TYNP5PE6C71F44P', 'globex', 'http://receiver.invalid/retried', NULL, '{retried}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.bf439184.tkdhbSovcjtjS//2.JxcKq0h4PytnoJe9XZ6HsCUJBKxRZMs0/OSjZyWabXCClTXM17nfsfMUJ09pvy4vMANQSsRrgg6mbfnPh/N8.mkfBZA+56Qke6ZAu8H3RxQ==', '{}', false, NULL, 1, '2027-01-01 07:40:05.845869+00', '2027-01-01 07:40:05.845869+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(8, 'ep_01MB8324JYY0KAADH9VCM5H060', 'globex', 'http://receiver.invalid/late', NULL, '{late}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.bf439184.m32yq7tXvmZ5hGGB.IfYeeHQ0G4ikX9yXeILI0Bp+8h9LFacmqNelwvqvqBX73Wl0cX9+Nbk4hrx8/9cR2JMioWbSlrjTqi0vE//F.AJIT6TWYAlCYdSir418ueA==', '{}', false, NULL, 1, '2027-01-01 07:40:06.623094+00', '2027-01-01 07:40:06.623094+00', NULL, NULL, NULL, NULL, 'none', NULL, NULL, NULL, 'hmac', 'http', NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO surehook_control.event_types VALUES
	('healthy', 'Paid', NULL, '{"type":"object"}', true, '2027-01-01 07:39:50.533+00', '{}', false, false, NULL, '2027-01-01 07:39:50.533+00');

INSERT INTO surehook_control.keys VALUES
	('key_01MB831NHXRF0M2DVV0EBW0NVZ', 'ae63b9b4c5fdee8d509c3a14e2651bb509e8a428aee803b74f51fd77dad9f3cb', 'publish', 'acme', NULL, '2027-01-01 07:39:51.230533+00', NULL, NULL, NULL, false, NULL),
	('key_01MB831NJD89YBDZXKEMFGMSW5', 'f549e42603a5dd7b3aa8a51a985e16e997b977d2950454c2284aaea6b500e504', 'tenant', 'acme', NULL, '2027-01-01 07:39:51.246098+00', NULL, NULL, NULL, false, NULL),
	('key_01MB831NJVYBSY8PXNTHB0MRHS', '7741be37844563fc699a9f4365e9c3bdaf3be85a909d97d417282be210abc0d4', 'read', 'acme', NULL, '2027-01-01 07:39:51.259917+00', NULL, NULL, NULL, false, NULL);

INSERT INTO surehook_control.tenants VALUES
	('acme', 'Acme', '{"plan": "gold"}', 0, false, 521913437, '2027-01-01 07:39:50.47825+00', NULL, NULL, 0, NULL, NULL, '2027-01-01 07:39:50.47825+00'),
	('globex', NULL, NULL, 0, false, 777834270, '2027-01-01 07:40:02.688677+00', NULL, NULL, 0, NULL, NULL, NULL);

INSERT INTO surehook_delivery.backlog VALUES
	(7, '2027-01-01 07:40:02.611+00', 5, 1, 1, 1, 0, false, '00-168dfccdd5984ca69271ec56e5b57222-9271ec56e5b57222-00', false, NULL),
	(8, '2027-01-01 07:40:02.623+00', 5, 1, 1, 1, 0, false, '00-3560f186ae6e4f908675ab17c2954c3f-8675ab17c2954c3f-00', false, NULL),
	(9, '2027-01-01 07:40:02.635+00', 5, 1, 1, 1, 0, false, '00-c00f7489c4974827b13b8b1207c0afc2-b13b8b1207c0afc2-00', false, NULL),
	(3, '2027-01-01 07:40:03.547+00', 6, 3, 2, 1, 0, false, '00-f942cddf96b645f6b630f814bdcf3f25-b630f814bdcf3f25-00', false, NULL),
	(4, '2027-01-01 07:40:03.547+00', 6, 3, 2, 1, 0, false, '00-0f0315172dd34b2da7f64a30378e73db-a7f64a30378e73db-00', false, NULL);

INSERT INTO surehook_delivery.holds VALUES
	(5, 3, 'paused', NULL),
	(6, 2, 'concurrency', NULL);

INSERT INTO surehook_history.attempts VALUES
	(2, '2027-01-01 07:39:51.842+00', 2, 1, 1, 4, 500, false, 'Answered 500 Internal Server Error', 'Not today', 'http://receiver.invalid/exhausted', '00-37e56a368eef4041b51d40bac5ccc077-b51d40bac5ccc077-00', '{"payload":"full"}', false),
	(2, '2027-01-01 07:39:52.439+00', 2, 1, 2, 3, 500, false, 'Answered 500 Internal Server Error', 'Not today', 'http://receiver.invalid/exhausted', '00-37e56a368eef4041b51d40bac5ccc077-b51d40bac5ccc077-00', '{"payload":"full"}', false),
	(3, '2027-01-01 07:39:52.694+00', 3, 1, 1, 4, 400, false, 'Answered 400 Bad Request', 'Not today', 'http://receiver.invalid/refusing', '00-06773a1109ce41babea4362bc54448a2-bea4362bc54448a2-00', '{"payload":"full"}', false),
	(4, '2027-01-01 07:39:52.838+00', 4, 1, 1, 6, 410, false, 'Answered 410 Gone', 'Not today', 'http://receiver.invalid/gone', '00-87932c1feded4c34b6d6341bd27d13d8-b6d6341bd27d13d8-00', '{"payload":"full"}', false),
	(1, '2027-01-01 07:40:02.759+00', 6, 1, 1, 20, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-1d663763f4234eada4439f1d82606dc5-a4439f1d82606dc5-00', '{"payload":"full"}', false),
	(2, '2027-01-01 07:40:02.782+00', 6, 1, 1, 6, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-5b96246b88814216bb069d1a3202dea4-bb069d1a3202dea4-00', '{"payload":"full"}', false),
	(3, '2027-01-01 07:40:02.794+00', 6, 1, 1, 3, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-f942cddf96b645f6b630f814bdcf3f25-b630f814bdcf3f25-00', '{"payload":"full"}', false),
	(4, '2027-01-01 07:40:02.799+00', 6, 1, 1, 3, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-0f0315172dd34b2da7f64a30378e73db-a7f64a30378e73db-00', '{"payload":"full"}', false),
	(5, '2027-01-01 07:40:02.815+00', 6, 1, 1, 2, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-4981c3e8207c4f4eb3b14ac565af7ea4-b3b14ac565af7ea4-00', '{"payload":"full"}', false),
	(6, '2027-01-01 07:40:02.839+00', 6, 1, 1, 10, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-c5fa7e6cd573472caf775e62d98a0405-af775e62d98a0405-00', '{"payload":"full"}', false),
	(7, '2027-01-01 07:40:02.855+00', 6, 1, 1, 20, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-7f0ceeef89e045cab834fb4e9054de33-b834fb4e9054de33-00', '{"payload":"full"}', false),
	(8, '2027-01-01 07:40:02.885+00', 6, 1, 1, 13, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-c07432fdb6044a58b46bff0c450f96f2-b46bff0c450f96f2-00', '{"payload":"full"}', false),
	(1, '2027-01-01 07:40:03.216+00', 6, 2, 1, 2, 204, false, NULL, '', 'http://receiver.invalid/replayed', '00-1d663763f4234eada4439f1d82606dc5-a4439f1d82606dc5-00', '{"payload":"full"}', false),
	(2, '2027-01-01 07:40:03.33+00', 6, 2, 1, 3, 204, false, NULL, '', 'http://receiver.invalid/replayed', '00-5b96246b88814216bb069d1a3202dea4-bb069d1a3202dea4-00', '{"payload":"full"}', false),
	(9, '2027-01-01 07:40:05.918+00', 7, 1, 1, 25, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-22927d845b1346788060635ff63ce5f7-8060635ff63ce5f7-00', '{"payload":"full"}', false),
	(10, '2027-01-01 07:40:05.933+00', 7, 1, 1, 20, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-56b000ea7c034cdfb646726f349044dc-b646726f349044dc-00', '{"payload":"full"}', false),
	(11, '2027-01-01 07:40:05.933+00', 7, 1, 1, 25, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-9a87699ad9704b9abfdb23efa5f05a96-bfdb23efa5f05a96-00', '{"payload":"full"}', false),
	(12, '2027-01-01 07:40:05.933+00', 7, 1, 1, 32, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-6df48d89374840698fdf24db55b5ac02-8fdf24db55b5ac02-00', '{"payload":"full"}', false);

INSERT INTO surehook_history.deliveries VALUES
	(1, '2027-01-01 07:39:51.647+00', NULL, 1, 1, 1, 1, 'succeeded', NULL, '2027-01-01 07:39:51.621+00', 26, 204, '', 'http://receiver.invalid/healthy', '\xb75907e96bee4188b5d35c8412d12fa2b5d35c8412d12fa200', NULL),
	(2, '2027-01-01 07:39:52.442+00', NULL, 2, 1, 1, 2, 'dead', 'exhausted', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(3, '2027-01-01 07:39:52.698+00', NULL, 3, 1, 1, 1, 'dead', 'client_error', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(4, '2027-01-01 07:39:52.844+00', NULL, 4, 1, 1, 1, 'dead', 'endpoint_disabled', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(5, '2027-01-01 07:39:57.263+00', NULL, 5, 1, 1, 1, 'dead', 'expired', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(6, '2027-01-01 07:39:59.307+00', NULL, 5, 1, 2, 1, 'cancelled', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(3, '2027-01-01 07:40:02.797+00', NULL, 6, 3, 1, 1, 'dead', 'client_error', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(4, '2027-01-01 07:40:02.802+00', NULL, 6, 3, 1, 1, 'dead', 'client_error', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(5, '2027-01-01 07:40:02.817+00', NULL, 6, 3, 1, 1, 'dead', 'client_error', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(6, '2027-01-01 07:40:02.849+00', NULL, 6, 3, 1, 1, 'dead', 'client_error', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(7, '2027-01-01 07:40:02.875+00', NULL, 6, 3, 1, 1, 'dead', 'client_error', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(8, '2027-01-01 07:40:02.898+00', NULL, 6, 3, 1, 1, 'dead', 'client_error', NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(1, '2027-01-01 07:40:03.218+00', NULL, 6, 3, 2, 1, 'succeeded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(2, '2027-01-01 07:40:03.333+00', NULL, 6, 3, 2, 1, 'succeeded', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(9, '2027-01-01 07:40:05.943+00', '2027-01-01 07:40:56.672+00', 7, 3, 1, 1, 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(10, '2027-01-01 07:40:05.953+00', '2027-01-01 07:41:01.157+00', 7, 3, 1, 1, 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(11, '2027-01-01 07:40:05.958+00', '2027-01-01 07:41:01.257+00', 7, 3, 1, 1, 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
	(12, '2027-01-01 07:40:05.965+00', '2027-01-01 07:41:09.11+00', 7, 3, 1, 1, 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO surehook_history.stats VALUES
	('2027-01-01 07:35:00+00', 26, 1, 231, 1, 0),
	('2027-01-01 07:35:00+00', 4, 2, 156, 0, 1),
	('2027-01-01 07:35:00+00', 3, 2, 144, 0, 1),
	('2027-01-01 07:35:00+00', 4, 3, 156, 0, 1),
	('2027-01-01 07:35:00+00', 6, 4, 172, 0, 1),
	('2027-01-01 07:40:00+00', 6, 6, 172, 0, 1),
	('2027-01-01 07:40:00+00', 10, 6, 193, 0, 1),
	('2027-01-01 07:40:00+00', 13, 6, 203, 0, 1),
	('2027-01-01 07:40:00+00', 40, 6, 221, 0, 2),
	('2027-01-01 07:40:00+00', 4, 6, 128, 1, 1),
	('2027-01-01 07:40:00+00', 9, 6, 144, 1, 2),
	('2027-01-01 07:40:00+00', 20, 7, 221, 0, 1),
	('2027-01-01 07:40:00+00', 50, 7, 230, 0, 2),
	('2027-01-01 07:40:00+00', 32, 7, 240, 0, 1);

INSERT INTO surehook_ingest.events_1 VALUES
	(1, '2027-01-01 07:39:51.539+00', 1, false, 'healthy-1', NULL, 'healthy', '1', 'order-1', '{1}', '00-b75907e96bee4188b5d35c8412d12fa2-b5d35c8412d12fa2-00', '{"id":"healthy-1","type":"healthy","created":"2027-01-01T07:39:51.539Z","api_version":"1","sequence":1,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(2, '2027-01-01 07:39:51.819+00', 1, false, 'exhausted-2', NULL, 'exhausted', '1', 'order-1', '{2}', '00-37e56a368eef4041b51d40bac5ccc077-b51d40bac5ccc077-00', '{"id":"exhausted-2","type":"exhausted","created":"2027-01-01T07:39:51.819Z","api_version":"1","sequence":2,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(3, '2027-01-01 07:39:52.677+00', 1, false, 'refusing-3', NULL, 'refusing', '1', 'order-1', '{3}', '00-06773a1109ce41babea4362bc54448a2-bea4362bc54448a2-00', '{"id":"refusing-3","type":"refusing","created":"2027-01-01T07:39:52.677Z","api_version":"1","sequence":3,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(4, '2027-01-01 07:39:52.814+00', 1, false, 'gone-4', NULL, 'gone', '1', 'order-1', '{4}', '00-87932c1feded4c34b6d6341bd27d13d8-b6d6341bd27d13d8-00', '{"id":"gone-4","type":"gone","created":"2027-01-01T07:39:52.814Z","api_version":"1","sequence":4,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(1, '2027-01-01 07:39:52.999+00', 2, false, 'evt_01MB831Q8A8KNJJGQK6FVY4TYN', NULL, 'endpoint.disabled', '1', NULL, '{}', '00-4cb91ef4818b457cb072a6743bc70221-b072a6743bc70221-00', '{"id":"evt_01MB831Q8A8KNJJGQK6FVY4TYN","type":"endpoint.disabled","created":"2027-01-01T07:39:52.959Z","api_version":"1","sequence":1,"data":{"url": "http://receiver.invalid/gone", "reason": "gone", "tenant_id": "acme", "last_error": "Answered 410 Gone", "endpoint_id": "ep_01MB831Q2N7255YSB6NCWV0WDJ", "failing_since": "2027-01-01T07:39:52.844Z", "failure_streak": 1, "last_status_code": 410, "last_response_body": "Not today"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(5, '2027-01-01 07:39:54.506+00', 1, false, 'paused-5', NULL, 'paused', '1', 'order-1', '{5}', '00-e067aa5b81a641138d29a81ff01c5e11-8d29a81ff01c5e11-00', '{"id":"paused-5","type":"paused","created":"2027-01-01T07:39:54.506Z","api_version":"1","sequence":5,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(2, '2027-01-01 07:39:58.155+00', 2, false, 'evt_01MB831W9Q0RWWS72QQ27C89T4', NULL, 'deliveries.dead', '1', NULL, '{}', '00-1719084b4b7843c2a3cd575320d358a3-a3cd575320d358a3-00', '{"id":"evt_01MB831W9Q0RWWS72QQ27C89T4","type":"deliveries.dead","created":"2027-01-01T07:39:58.133Z","api_version":"1","sequence":2,"data":{"url": "http://receiver.invalid/exhausted", "count": 1, "reason": null, "tenant_id": "acme", "last_error": "Answered 500 Internal Server Error", "endpoint_id": "ep_01MB831P3DNYTCYZH47BR1B6W6", "failing_since": "2027-01-01T07:39:51.846Z", "failure_streak": 2, "last_status_code": 500, "last_response_body": "Not today"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(3, '2027-01-01 07:39:58.168+00', 2, false, 'evt_01MB831W9YM05KFKFCWXMSBGXE', NULL, 'deliveries.dead', '1', NULL, '{}', '00-fecff6209b834a628050f1deab7493b6-8050f1deab7493b6-00', '{"id":"evt_01MB831W9YM05KFKFCWXMSBGXE","type":"deliveries.dead","created":"2027-01-01T07:39:58.140Z","api_version":"1","sequence":3,"data":{"url": "http://receiver.invalid/refusing", "count": 1, "reason": null, "tenant_id": "acme", "last_error": "Answered 400 Bad Request", "endpoint_id": "ep_01MB831PYFJ7TRZ1724KTX3A99", "failing_since": "2027-01-01T07:39:52.698Z", "failure_streak": 1, "last_status_code": 400, "last_response_body": "Not today"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(6, '2027-01-01 07:39:59.225+00', 1, false, 'paused-6', NULL, 'paused', '1', 'order-1', '{5}', '00-18068fb59ac14a3a83ee960d713a8d39-83ee960d713a8d39-00', '{"id":"paused-6","type":"paused","created":"2027-01-01T07:39:59.225Z","api_version":"1","sequence":6,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(7, '2027-01-01 07:40:02.611+00', 1, false, 'paused-7', NULL, 'paused', '1', 'order-1', '{5}', '00-168dfccdd5984ca69271ec56e5b57222-9271ec56e5b57222-00', '{"id":"paused-7","type":"paused","created":"2027-01-01T07:40:02.611Z","api_version":"1","sequence":7,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(8, '2027-01-01 07:40:02.623+00', 1, false, 'paused-8', NULL, 'paused', '1', 'order-1', '{5}', '00-3560f186ae6e4f908675ab17c2954c3f-8675ab17c2954c3f-00', '{"id":"paused-8","type":"paused","created":"2027-01-01T07:40:02.623Z","api_version":"1","sequence":8,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(9, '2027-01-01 07:40:02.635+00', 1, false, 'paused-9', NULL, 'paused', '1', 'order-1', '{5}', '00-c00f7489c4974827b13b8b1207c0afc2-b13b8b1207c0afc2-00', '{"id":"paused-9","type":"paused","created":"2027-01-01T07:40:02.635Z","api_version":"1","sequence":9,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(1, '2027-01-01 07:40:02.733+00', 3, false, 'replayed-10', NULL, 'replayed', '1', 'order-1', '{6}', '00-1d663763f4234eada4439f1d82606dc5-a4439f1d82606dc5-00', '{"id":"replayed-10","type":"replayed","created":"2027-01-01T07:40:02.733Z","api_version":"1","sequence":1,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(2, '2027-01-01 07:40:02.745+00', 3, false, 'replayed-11', NULL, 'replayed', '1', 'order-1', '{6}', '00-5b96246b88814216bb069d1a3202dea4-bb069d1a3202dea4-00', '{"id":"replayed-11","type":"replayed","created":"2027-01-01T07:40:02.745Z","api_version":"1","sequence":2,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(3, '2027-01-01 07:40:02.757+00', 3, false, 'replayed-12', NULL, 'replayed', '1', 'order-1', '{6}', '00-f942cddf96b645f6b630f814bdcf3f25-b630f814bdcf3f25-00', '{"id":"replayed-12","type":"replayed","created":"2027-01-01T07:40:02.757Z","api_version":"1","sequence":3,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(4, '2027-01-01 07:40:02.773+00', 3, false, 'replayed-13', NULL, 'replayed', '1', 'order-1', '{6}', '00-0f0315172dd34b2da7f64a30378e73db-a7f64a30378e73db-00', '{"id":"replayed-13","type":"replayed","created":"2027-01-01T07:40:02.773Z","api_version":"1","sequence":4,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(5, '2027-01-01 07:40:02.795+00', 3, false, 'replayed-14', NULL, 'replayed', '1', 'order-1', '{6}', '00-4981c3e8207c4f4eb3b14ac565af7ea4-b3b14ac565af7ea4-00', '{"id":"replayed-14","type":"replayed","created":"2027-01-01T07:40:02.795Z","api_version":"1","sequence":5,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(6, '2027-01-01 07:40:02.81+00', 3, false, 'replayed-15', NULL, 'replayed', '1', 'order-1', '{6}', '00-c5fa7e6cd573472caf775e62d98a0405-af775e62d98a0405-00', '{"id":"replayed-15","type":"replayed","created":"2027-01-01T07:40:02.810Z","api_version":"1","sequence":6,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(7, '2027-01-01 07:40:02.826+00', 3, false, 'replayed-16', NULL, 'replayed', '1', 'order-1', '{6}', '00-7f0ceeef89e045cab834fb4e9054de33-b834fb4e9054de33-00', '{"id":"replayed-16","type":"replayed","created":"2027-01-01T07:40:02.826Z","api_version":"1","sequence":7,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(8, '2027-01-01 07:40:02.843+00', 3, false, 'replayed-17', NULL, 'replayed', '1', 'order-1', '{6}', '00-c07432fdb6044a58b46bff0c450f96f2-b46bff0c450f96f2-00', '{"id":"replayed-17","type":"replayed","created":"2027-01-01T07:40:02.843Z","api_version":"1","sequence":8,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(4, '2027-01-01 07:40:04.188+00', 2, false, 'evt_01MB832267BZE4RD9D86V71T63', NULL, 'deliveries.dead', '1', NULL, '{}', '00-6fca9b55bad042808681c6da74378c66-8681c6da74378c66-00', '{"id":"evt_01MB832267BZE4RD9D86V71T63","type":"deliveries.dead","created":"2027-01-01T07:40:04.161Z","api_version":"1","sequence":4,"data":{"url": "http://receiver.invalid/paused", "count": 1, "reason": null, "tenant_id": "acme", "last_error": null, "endpoint_id": "ep_01MB831Q9RQVBTYYN4FGZ8275Q", "failing_since": null, "failure_streak": 0, "last_status_code": null, "last_response_body": null}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(9, '2027-01-01 07:40:05.865+00', 3, false, 'retried-18', NULL, 'retried', '1', 'order-1', '{7}', '00-22927d845b1346788060635ff63ce5f7-8060635ff63ce5f7-00', '{"id":"retried-18","type":"retried","created":"2027-01-01T07:40:05.865Z","api_version":"1","sequence":9,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(10, '2027-01-01 07:40:05.873+00', 3, false, 'retried-19', NULL, 'retried', '1', 'order-1', '{7}', '00-56b000ea7c034cdfb646726f349044dc-b646726f349044dc-00', '{"id":"retried-19","type":"retried","created":"2027-01-01T07:40:05.873Z","api_version":"1","sequence":10,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(11, '2027-01-01 07:40:05.888+00', 3, false, 'retried-20', NULL, 'retried', '1', 'order-1', '{7}', '00-9a87699ad9704b9abfdb23efa5f05a96-bfdb23efa5f05a96-00', '{"id":"retried-20","type":"retried","created":"2027-01-01T07:40:05.888Z","api_version":"1","sequence":11,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(12, '2027-01-01 07:40:05.901+00', 3, false, 'retried-21', NULL, 'retried', '1', 'order-1', '{7}', '00-6df48d89374840698fdf24db55b5ac02-8fdf24db55b5ac02-00', '{"id":"retried-21","type":"retried","created":"2027-01-01T07:40:05.901Z","api_version":"1","sequence":12,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(13, '2027-01-01 07:40:06.704+00', 3, false, 'late-22', NULL, 'late', '1', 'order-1', '{8}', '00-21ab498959254bcbbac88007a3f6113e-bac88007a3f6113e-00', '{"id":"late-22","type":"late","created":"2027-01-01T07:40:06.704Z","api_version":"1","sequence":13,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(14, '2027-01-01 07:40:06.72+00', 3, false, 'retried-23', NULL, 'retried', '1', 'order-1', '{7}', '00-3ed086101d2549a0a0076b99bfb57400-a0076b99bfb57400-00', '{"id":"retried-23","type":"retried","created":"2027-01-01T07:40:06.720Z","api_version":"1","sequence":14,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(15, '2027-01-01 07:40:07.301+00', 3, false, 'late-24', NULL, 'late', '1', 'order-1', '{8}', '00-65f5b070a3df4487b405ebf9920c50fa-b405ebf9920c50fa-00', '{"id":"late-24","type":"late","created":"2027-01-01T07:40:07.301Z","api_version":"1","sequence":15,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1),
	(16, '2027-01-01 07:40:07.309+00', 3, false, 'late-25', NULL, 'late', '1', 'order-1', '{8}', '00-048bab4c12844b3ca6dd8be6210c1c30-a6dd8be6210c1c30-00', '{"id":"late-25","type":"late","created":"2027-01-01T07:40:07.309Z","api_version":"1","sequence":16,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}', NULL, NULL, NULL, '                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                                        ', -1);

INSERT INTO surehook_ingest.known_topics VALUES
	('t_9dd514e41c.ingest', 't_9dd514e41c.events', 'wdHCbgA48lTpPzL_znWdeQ/S_EIxlVLS3Wk4P0Ng5fjNQ', '2027-01-01 07:39:49.892+00');

INSERT INTO surehook_ingest.periods VALUES
	(-1, '2027-01-01 07:39:46.134802+00', NULL, NULL, 0, 0);

INSERT INTO surehook_ingest.rejected_inputs OVERRIDING SYSTEM VALUE VALUES
	(1, '2027-01-01 07:40:06.353005+00', 0, 1798789206340, 0, 0, 'rej_d901bdcbdbb8744b868fbb02d368750f', 't_9dd514e41c.events', NULL, NULL, NULL, 'invalid_json', 'The body is not JSON in UTF-8: Expected '','' or ''}'' after property value in JSON at position 19', NULL, '\x7b2274656e616e745f6964223a2261636d6522', '[]');

INSERT INTO surehook_ingest.streams OVERRIDING SYSTEM VALUE VALUES
	(3, 'globex', 0, 16, '2027-01-01 07:40:07.309+00', 0, '2027-01-01 07:40:02.730497+00', NULL, NULL, NULL, NULL),
	(1, 'acme', 0, 9, '2027-01-01 07:40:02.635+00', 0, '2027-01-01 07:39:51.536253+00', NULL, NULL, NULL, NULL),
	(2, '_surehook', 0, 4, '2027-01-01 07:40:04.188+00', 0, '2027-01-01 07:39:52.996939+00', NULL, NULL, NULL, NULL);

INSERT INTO surehook_recovery.endpoint_states VALUES
	(4, 'disabled', 'gone', NULL, NULL, 1, '2027-01-01 07:39:52.844+00', 'Answered 410 Gone', 410, 'Not today', NULL, '2027-01-01 07:39:52.844+00', '{4.4.1.1}', 'disabled', 0, NULL, NULL, NULL),
	(2, 'enabled', NULL, NULL, NULL, 2, '2027-01-01 07:39:51.846+00', 'Answered 500 Internal Server Error', 500, 'Not today', NULL, '2027-01-01 07:39:52.442+00', '{2.2.1.2}', NULL, 0, NULL, '2027-01-01 07:39:58.133264+00', NULL),
	(3, 'enabled', NULL, NULL, NULL, 1, '2027-01-01 07:39:52.698+00', 'Answered 400 Bad Request', 400, 'Not today', NULL, '2027-01-01 07:39:52.698+00', '{3.3.1.1}', NULL, 0, NULL, '2027-01-01 07:39:58.140506+00', NULL),
	(6, 'enabled', NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, '2027-01-01 07:40:03.218+00', '2027-01-01 07:40:02.898+00', '{6.8.1.1}', NULL, 8, '2027-01-01 07:40:02.866+00', NULL, NULL),
	(5, 'paused', NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2027-01-01 07:39:57.263+00', '{5.5.1.1}', NULL, 0, NULL, '2027-01-01 07:40:04.161168+00', NULL),
	(7, 'enabled', NULL, NULL, NULL, 4, '2027-01-01 07:40:05.943+00', 'Answered 500 Internal Server Error', 500, '', NULL, '2027-01-01 07:40:05.965+00', '{7.12.1.1}', NULL, 0, NULL, NULL, NULL);

INSERT INTO surehook_recovery.replay_items VALUES
	(6, '2027-01-01 07:39:59.268109+00', NULL, 5, 1, 2, true, false, true, '00-18068fb59ac14a3a83ee960d713a8d39-83ee960d713a8d39-00', NULL),
	(1, '2027-01-01 07:40:03.20729+00', NULL, 6, 3, 2, false, false, true, '00-1d663763f4234eada4439f1d82606dc5-a4439f1d82606dc5-00', 'rpl_01MB83217PMEAZDC7B6EXF60P2'),
	(2, '2027-01-01 07:40:03.322673+00', NULL, 6, 3, 2, false, false, true, '00-5b96246b88814216bb069d1a3202dea4-bb069d1a3202dea4-00', 'rpl_01MB83217PMEAZDC7B6EXF60P2'),
	(4, '2027-01-01 07:40:03.547468+00', '2027-01-01 07:40:05.976852+00', 6, 3, 2, false, false, false, '00-0f0315172dd34b2da7f64a30378e73db-a7f64a30378e73db-00', 'rpl_01MB83217PMEAZDC7B6EXF60P2'),
	(3, '2027-01-01 07:40:03.547415+00', '2027-01-01 07:40:05.976857+00', 6, 3, 2, false, false, false, '00-f942cddf96b645f6b630f814bdcf3f25-b630f814bdcf3f25-00', 'rpl_01MB83217PMEAZDC7B6EXF60P2');

INSERT INTO surehook_recovery.replays VALUES
	('rpl_01MB83217PMEAZDC7B6EXF60P2', 6, 'dead', NULL, NULL, NULL, 'running', 8, 4, 2, 2, 0, 4, 8, 1.9465433333333333, NULL, '2027-01-01 07:40:03.185+00', NULL, false, NULL, NULL, NULL, NULL);

INSERT INTO surehook_relay.sources VALUES
	('event store', 'surehook_16980', NULL, '1', '40458685-1807-4cb2-a402-c88acdc0ccfa', '2027-01-01 07:40:07.337511+00', '2027-01-01 07:40:17.337511+00', 'stopped', NULL, 4760, 17392, '17290.949.17292.17293.17565');

SELECT pg_catalog.setval('surehook.migrations_id_seq', 79, true);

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

CREATE TRIGGER skip_first_attempt BEFORE INSERT ON surehook_history.attempts FOR EACH ROW WHEN (((new.run = 1) AND (new.attempt = 1) AND (new.error IS NULL))) EXECUTE FUNCTION surehook_history.skip_first_attempt();

ALTER TABLE ONLY surehook_control.transformations
    ADD CONSTRAINT transformations_endpoint_fkey FOREIGN KEY (endpoint) REFERENCES surehook_control.endpoints(endpoint) ON DELETE CASCADE;

CREATE PUBLICATION surehook WITH (publish = 'insert', publish_via_partition_root = true);

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_ingest.events (sequence, accepted_at, stream, test, endpoints, traceparent, period);

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_recovery.outbox;

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_recovery.replay_items;

