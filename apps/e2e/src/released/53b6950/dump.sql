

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
    traceparent text NOT NULL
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
    attempts.traceparent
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
    traceparent text NOT NULL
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
   FROM surehook_delivery.backlog;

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
    deleted_at timestamp with time zone
);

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
    told_dead_at timestamp with time zone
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
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE surehook_ingest.streams (
    stream integer NOT NULL,
    tenant_id text NOT NULL,
    generation integer NOT NULL,
    last_sequence bigint DEFAULT 0 NOT NULL,
    last_accepted_at timestamp with time zone,
    purged_through bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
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
    COALESCE(h.status, 'enabled'::text) AS status
   FROM (((surehook_control.endpoints e
     LEFT JOIN surehook_control.tenants t ON ((t.id = e.tenant_id)))
     LEFT JOIN surehook_ingest.streams s ON (((s.tenant_id = e.tenant_id) AND (s.generation = t.generation))))
     LEFT JOIN surehook_recovery.endpoint_states h ON ((h.endpoint = e.endpoint)));

CREATE TABLE surehook_control.event_types (
    type text NOT NULL,
    description text,
    example text,
    schema text,
    enforce boolean DEFAULT false NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE VIEW surehook.event_types AS
 SELECT event_types.type,
    event_types.description,
    event_types.example,
    event_types.schema,
    event_types.enforce,
    event_types.updated_at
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
    body text NOT NULL
);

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
    events.body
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
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE VIEW surehook.keys AS
 SELECT keys.id,
    keys.hash,
    keys.role,
    keys.tenant_id,
    keys.description,
    keys.created_at
   FROM surehook_control.keys;

CREATE VIEW surehook.listed_deliveries AS
 SELECT deliveries.endpoint,
    deliveries.sequence,
    deliveries.status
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
    retained_wal_bytes bigint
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

CREATE VIEW surehook.streams AS
 SELECT s.stream,
    s.tenant_id,
    s.last_sequence,
    s.last_accepted_at,
    s.purged_through,
    s.created_at
   FROM (surehook_ingest.streams s
     LEFT JOIN surehook_control.tenants t ON ((t.id = s.tenant_id)))
  WHERE (s.generation = COALESCE(t.generation, 0));

CREATE VIEW surehook.tenant_versions AS
 SELECT tenants.id AS tenant_id,
    tenants.generation,
    tenants.routing_version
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

ALTER TABLE surehook_control.endpoints ALTER COLUMN endpoint ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME surehook_control.endpoints_endpoint_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE surehook_history.stats (
    start timestamp with time zone NOT NULL,
    total_ms bigint NOT NULL,
    endpoint integer NOT NULL,
    duration_class integer NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL
)
WITH (fillfactor='70');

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
    finished_at timestamp with time zone
);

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
	(9, 1798150000060, 'Publication1798150000060');

INSERT INTO surehook_control.endpoints OVERRIDING SYSTEM VALUE VALUES
	(1, 'ep_01KAK7GMTQ2Q3ZGWV3MF1BNW5N', 'acme', 'http://receiver.invalid/healthy', NULL, '{healthy}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.70236190.trtqPcvhhQDsu1jF.lAjQQ5u24+iiJ4av1o/CBhUOzPkIipjea90cgIXmaQBN6jqyyWCAmC9rEx4oy169laaudlTXmXYkHjpl9CITdW3XW6xrB9a5rFVdyMqt0+t/zOSXPAgyp5M2vfR95tQ2EyN4JQX3gWY=.+jVNvkSHuInkLVPFgNkqlA==', '{x-token}', false, NULL, 1, '2025-11-21 12:51:34.88642+00', '2025-11-21 12:51:34.88642+00', NULL),
	(2, 'ep_01KAK7GNSGJ0TFTHVN1CRYWSXS', 'acme', 'http://receiver.invalid/exhausted', NULL, '{exhausted}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.70236190.vIOVQeCZcjzuK3S2.1wZA43LoDcBHWahRhWP/tfFvACD6dDGHy2jnpKvDX22HIJboahBJQCPTPnGLhMrZx3dXdp9TRHJb7U5fDYFUq5ZGBKLPni04BFzhZRPFteRjuMNchcsxEJiPzGzWqIv+aTPe8Bbf51bDxg==.HAy89ufSDDTA5Nkys9OWRA==', '{x-token}', false, NULL, 1, '2025-11-21 12:51:35.857933+00', '2025-11-21 12:51:35.857933+00', NULL),
	(3, 'ep_01KAK7GPMDMYN7S7EAG30AV31D', 'acme', 'http://receiver.invalid/refusing', NULL, '{refusing}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.70236190.2LEUEg+qLfUKM1u+.8XcsaEn4JP5t4dKoXoZQGdXVzZKGd4GIXLKrNCa5o/BGIsNXfjb4CKAbY7VIbwxPqZvY+qGx1lwNTsTq02e1kwLpKoFJrjarHpUqxdAJ9yrLgL8E1zi/oXUm4whmTRraAJGlgNcgE7CF.f5Rb6xQvyy2A+mgQyBOQnw==', '{x-token}', false, NULL, 1, '2025-11-21 12:51:36.722948+00', '2025-11-21 12:51:36.722948+00', NULL),
	(4, 'ep_01KAK7GPXCZ2FWV1Y4QMRXQPPS', 'acme', 'http://receiver.invalid/gone', NULL, '{gone}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.70236190.bOOsIrIEPLdOkUZX.LfAFeUA4pWd45Z+s65Q+OdZc9cCzX1voAeGoRVEBRAU4v4av4i1KbD5K0qY1ku6n0UXSMVwaH6qR9KyBfPbJkaoicUOuqmT5aAi0htO4+ZB6aSxucFXrlSo4e2LRviav4fYJC6o=.FR5C4+tZSov8tUUiG9xZZw==', '{x-token}', false, NULL, 1, '2025-11-21 12:51:37.01241+00', '2025-11-21 12:51:37.01241+00', NULL),
	(5, 'ep_01KAK7GQ87WJ5JJ8BSWQC6Q0N3', 'acme', 'http://receiver.invalid/paused', NULL, '{paused}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.70236190.uEK0ujzkmI06hwJc.qxomCm0FG9J5af3jFFiujq5oCKezDkJtmCv6oFOC5uXTQfsIVDpR4kBVBxP80g43546ARf0bw5n+Wk+BCMZu7lb266uyPTaUByu9un7cblsaleciQdRmh2O6clkCOmplNQTthGCjaJ/g/INT/aYqjq1J02fVbxGCCQmTTY3aWAdhIqqO2VsSEKjSHH/LqVp5YCt/bxFE+g+gVVP2jYY57A==.vTNEg2p25KM4p4ENLQoCjw==', '{}', false, NULL, 2, '2025-11-21 12:51:37.352386+00', '2025-11-21 12:51:57.811+00', NULL),
	(6, 'ep_01KAK7HK1VN3BNC6H5Y1PYNVWP', 'globex', 'http://receiver.invalid/replayed', NULL, '{replayed}', NULL, 'full', NULL, NULL, 1, NULL, '{}', 'v1.70236190.36jfPgOmXIKdjkGf.DS99SDToAr68c6+fozAGFhh68Ji4IxKuHqryE08gkLzCzslSRxnyfYZ7eHj/IwNdrfPuG0DBombXuLgB3k8Y.nxMQi94TsXMPZbyLHPvZ6Q==', '{}', false, NULL, 1, '2025-11-21 12:52:05.840134+00', '2025-11-21 12:52:05.840134+00', NULL),
	(7, 'ep_01KAK7HVTG63SPKJ7NJWR1J3YD', 'globex', 'http://receiver.invalid/retried', NULL, '{retried}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.70236190.rM1sFB/fYw9vUH1m.KwupShIv+PX0493in0CQfwykOwIbSwanhKLQ1qCPT77zyRP9L+TBUd5E2V8uvDnDAdS0Mk3FWvGv7/MMOaIs.JmXQrxg3hwZ0ByngE6lyYg==', '{}', false, NULL, 1, '2025-11-21 12:52:14.801913+00', '2025-11-21 12:52:14.801913+00', NULL),
	(8, 'ep_01KAK7HXMDR95B6990D8ND7YAH', 'globex', 'http://receiver.invalid/late', NULL, '{late}', NULL, 'full', NULL, NULL, 16, NULL, '{}', 'v1.70236190.Gyd9HXsgdOSQxPD3.dFDxIuQiTzAdu1Yds2Oc6W/Ts0OpPU1amZlct2G+nzUU/pxEr9xgYTquKOLe7phdtIdFoABcSkq/xiFL9QaA.Ww0k7jyThUcpLO7/Oi6b8w==', '{}', false, NULL, 1, '2025-11-21 12:52:16.658894+00', '2025-11-21 12:52:16.658894+00', NULL);

INSERT INTO surehook_control.event_types VALUES
	('healthy', 'Paid', NULL, '{"type":"object"}', true, '2025-11-21 12:51:34.197+00');

INSERT INTO surehook_control.keys VALUES
	('key_01KAK7GMQ5EDXAW96KGRYJX1P2', '0193869652b050b38a0b3b785487899934ccdb7defc83a7916432bd33e4f0579', 'publish', 'acme', NULL, '2025-11-21 12:51:34.761507+00'),
	('key_01KAK7GMRDXDN4Z9FCS5CREDYN', 'd187028bea86d2f1a4c8071b30725de3023a3a9e394308e4680d5cf41b6fa6a0', 'tenant', 'acme', NULL, '2025-11-21 12:51:34.800153+00'),
	('key_01KAK7GMSKX9M6BABAJF71X3YD', 'fe5717a9f88477adbf929d81c54dbab15d22e8dabc696851389b869076d6ed32', 'read', 'acme', NULL, '2025-11-21 12:51:34.835852+00');

INSERT INTO surehook_control.tenants VALUES
	('acme', 'Acme', '{"plan": "gold"}', 0, false, 5, '2025-11-21 12:51:33.789006+00'),
	('globex', NULL, NULL, 0, false, 3, '2025-11-21 12:52:05.840134+00');

INSERT INTO surehook_delivery.backlog VALUES
	(7, '2025-11-21 12:52:05.45+00', 5, 1, 1, 1, 0, false, '00-42e51f764c4a4fdd9aa64bb560739c1c-9aa64bb560739c1c-00'),
	(8, '2025-11-21 12:52:05.633+00', 5, 1, 1, 1, 0, false, '00-ab281d9241d5488385d9183d0391a60a-85d9183d0391a60a-00'),
	(9, '2025-11-21 12:52:05.672+00', 5, 1, 1, 1, 0, false, '00-10e80ce30ab94578a9b5278f9b12728d-a9b5278f9b12728d-00'),
	(4, '2025-11-21 12:52:07.599+00', 6, 3, 2, 1, 0, false, '00-57bf0f72c45d437cbb1c371c520fca9e-bb1c371c520fca9e-00'),
	(3, '2025-11-21 12:52:07.599+00', 6, 3, 2, 1, 0, false, '00-5e154aa8e80a46fd9bd3daf1dbbff6a5-9bd3daf1dbbff6a5-00');

INSERT INTO surehook_delivery.holds VALUES
	(5, 3, 'paused', NULL),
	(6, 2, 'concurrency', NULL);

INSERT INTO surehook_history.attempts VALUES
	(1, '2025-11-21 12:51:35.519+00', 1, 1, 1, 78, 204, false, NULL, '', 'http://receiver.invalid/healthy', '00-26a8284ea01b421a9dca6b54daff12c9-9dca6b54daff12c9-00'),
	(2, '2025-11-21 12:51:35.969+00', 2, 1, 1, 28, 500, false, 'Answered 500 Internal Server Error', 'Not today', 'http://receiver.invalid/exhausted', '00-feab560834c34be295f0e3a65e411772-95f0e3a65e411772-00'),
	(2, '2025-11-21 12:51:36.585+00', 2, 1, 2, 9, 500, false, 'Answered 500 Internal Server Error', 'Not today', 'http://receiver.invalid/exhausted', '00-feab560834c34be295f0e3a65e411772-95f0e3a65e411772-00'),
	(3, '2025-11-21 12:51:36.818+00', 3, 1, 1, 12, 400, false, 'Answered 400 Bad Request', 'Not today', 'http://receiver.invalid/refusing', '00-bd12c85281ab437590735d275e444796-90735d275e444796-00'),
	(4, '2025-11-21 12:51:37.092+00', 4, 1, 1, 12, 410, false, 'Answered 410 Gone', 'Not today', 'http://receiver.invalid/gone', '00-6b15742915ce44929c4c80f69428b6e2-9c4c80f69428b6e2-00'),
	(1, '2025-11-21 12:52:06.022+00', 6, 1, 1, 120, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-d352a36246784c6a8ab86fa66e16cef2-8ab86fa66e16cef2-00'),
	(2, '2025-11-21 12:52:06.185+00', 6, 1, 1, 28, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-ba478b88ab8b4f459df372f5993c4701-9df372f5993c4701-00'),
	(3, '2025-11-21 12:52:06.273+00', 6, 1, 1, 18, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-5e154aa8e80a46fd9bd3daf1dbbff6a5-9bd3daf1dbbff6a5-00'),
	(4, '2025-11-21 12:52:06.31+00', 6, 1, 1, 26, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-57bf0f72c45d437cbb1c371c520fca9e-bb1c371c520fca9e-00'),
	(5, '2025-11-21 12:52:06.366+00', 6, 1, 1, 27, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-681034c5bb164e9d8442cd2a207dceea-8442cd2a207dceea-00'),
	(6, '2025-11-21 12:52:06.428+00', 6, 1, 1, 25, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-8418ff9fb3fa477da3dc4ce6477679a1-a3dc4ce6477679a1-00'),
	(7, '2025-11-21 12:52:06.486+00', 6, 1, 1, 7, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-0369bd0b3aab4f77b96fbbbc69aa430b-b96fbbbc69aa430b-00'),
	(8, '2025-11-21 12:52:06.499+00', 6, 1, 1, 9, 400, false, 'Answered 400 Bad Request', '', 'http://receiver.invalid/replayed', '00-b0c1262935914f5aa8d5afd53ec9f6ed-a8d5afd53ec9f6ed-00'),
	(1, '2025-11-21 12:52:07.2+00', 6, 2, 1, 4, 204, false, NULL, '', 'http://receiver.invalid/replayed', '00-d352a36246784c6a8ab86fa66e16cef2-8ab86fa66e16cef2-00'),
	(2, '2025-11-21 12:52:07.354+00', 6, 2, 1, 4, 204, false, NULL, '', 'http://receiver.invalid/replayed', '00-ba478b88ab8b4f459df372f5993c4701-9df372f5993c4701-00'),
	(9, '2025-11-21 12:52:15.009+00', 7, 1, 1, 110, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-aca8258e1bb64e628f815bdc7ad80250-8f815bdc7ad80250-00'),
	(10, '2025-11-21 12:52:15.045+00', 7, 1, 1, 80, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-3c9b40eb225d4e6eb9992394f9ca51a6-b9992394f9ca51a6-00'),
	(11, '2025-11-21 12:52:15.045+00', 7, 1, 1, 81, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-68a5960df08d48258e66609f8d859f6f-8e66609f8d859f6f-00'),
	(12, '2025-11-21 12:52:15.082+00', 7, 1, 1, 45, 500, false, 'Answered 500 Internal Server Error', '', 'http://receiver.invalid/retried', '00-f5eea07e7a8e4434a317c0176dd08c79-a317c0176dd08c79-00');

INSERT INTO surehook_history.deliveries VALUES
	(1, '2025-11-21 12:51:35.597+00', NULL, 1, 1, 1, 1, 'succeeded', NULL),
	(2, '2025-11-21 12:51:36.594+00', NULL, 2, 1, 1, 2, 'dead', 'exhausted'),
	(3, '2025-11-21 12:51:36.83+00', NULL, 3, 1, 1, 1, 'dead', 'client_error'),
	(4, '2025-11-21 12:51:37.104+00', NULL, 4, 1, 1, 1, 'dead', 'endpoint_disabled'),
	(5, '2025-11-21 12:51:45.068+00', NULL, 5, 1, 1, 1, 'dead', 'expired'),
	(6, '2025-11-21 12:51:50.76+00', NULL, 5, 1, 2, 1, 'cancelled', NULL),
	(3, '2025-11-21 12:52:06.291+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(4, '2025-11-21 12:52:06.336+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(5, '2025-11-21 12:52:06.393+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(6, '2025-11-21 12:52:06.453+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(7, '2025-11-21 12:52:06.493+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(8, '2025-11-21 12:52:06.508+00', NULL, 6, 3, 1, 1, 'dead', 'client_error'),
	(1, '2025-11-21 12:52:07.204+00', NULL, 6, 3, 2, 1, 'succeeded', NULL),
	(2, '2025-11-21 12:52:07.358+00', NULL, 6, 3, 2, 1, 'succeeded', NULL),
	(9, '2025-11-21 12:52:15.119+00', '2025-11-21 12:53:05.848+00', 7, 3, 1, 1, 'pending', NULL),
	(10, '2025-11-21 12:52:15.125+00', '2025-11-21 12:53:10.329+00', 7, 3, 1, 1, 'pending', NULL),
	(11, '2025-11-21 12:52:15.126+00', '2025-11-21 12:53:10.425+00', 7, 3, 1, 1, 'pending', NULL),
	(12, '2025-11-21 12:52:15.127+00', '2025-11-21 12:53:18.272+00', 7, 3, 1, 1, 'pending', NULL);

INSERT INTO surehook_history.listed_feeds VALUES
	(1, 6),
	(2, 4);

INSERT INTO surehook_history.stats VALUES
	('2025-11-21 12:50:00+00', 78, 1, 5, 1, 0),
	('2025-11-21 12:50:00+00', 28, 2, 2, 0, 1),
	('2025-11-21 12:50:00+00', 9, 2, 0, 0, 1),
	('2025-11-21 12:50:00+00', 12, 3, 1, 0, 1),
	('2025-11-21 12:50:00+00', 12, 4, 1, 0, 1),
	('2025-11-21 12:50:00+00', 120, 6, 6, 0, 1),
	('2025-11-21 12:50:00+00', 18, 6, 1, 0, 1),
	('2025-11-21 12:50:00+00', 106, 6, 2, 0, 4),
	('2025-11-21 12:50:00+00', 24, 6, 0, 2, 2),
	('2025-11-21 12:50:00+00', 110, 7, 6, 0, 1),
	('2025-11-21 12:50:00+00', 45, 7, 3, 0, 1),
	('2025-11-21 12:50:00+00', 161, 7, 5, 0, 2);

INSERT INTO surehook_ingest.events VALUES
	(1, '2025-11-21 12:51:35.376+00', 1, false, 'healthy-1', NULL, 'healthy', '1', 'order-1', '{1}', '00-26a8284ea01b421a9dca6b54daff12c9-9dca6b54daff12c9-00', '{"id":"healthy-1","type":"healthy","created":"2025-11-21T12:51:35.376Z","api_version":"1","sequence":1,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(2, '2025-11-21 12:51:35.906+00', 1, false, 'exhausted-2', NULL, 'exhausted', '1', 'order-1', '{2}', '00-feab560834c34be295f0e3a65e411772-95f0e3a65e411772-00', '{"id":"exhausted-2","type":"exhausted","created":"2025-11-21T12:51:35.906Z","api_version":"1","sequence":2,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(3, '2025-11-21 12:51:36.782+00', 1, false, 'refusing-3', NULL, 'refusing', '1', 'order-1', '{3}', '00-bd12c85281ab437590735d275e444796-90735d275e444796-00', '{"id":"refusing-3","type":"refusing","created":"2025-11-21T12:51:36.782Z","api_version":"1","sequence":3,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(4, '2025-11-21 12:51:37.052+00', 1, false, 'gone-4', NULL, 'gone', '1', 'order-1', '{4}', '00-6b15742915ce44929c4c80f69428b6e2-9c4c80f69428b6e2-00', '{"id":"gone-4","type":"gone","created":"2025-11-21T12:51:37.052Z","api_version":"1","sequence":4,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(1, '2025-11-21 12:51:37.324+00', 2, false, 'evt_01KAK7GQ4MNTCTAQTTFA9P6PDV', NULL, 'endpoint.disabled', '1', NULL, '{}', '00-89cb3dbb7d4946509f251ca6cf97b7c7-9f251ca6cf97b7c7-00', '{"id":"evt_01KAK7GQ4MNTCTAQTTFA9P6PDV","type":"endpoint.disabled","created":"2025-11-21T12:51:37.192Z","api_version":"1","sequence":1,"data":{"url": "http://receiver.invalid/gone", "reason": "gone", "tenant_id": "acme", "last_error": "Answered 410 Gone", "endpoint_id": "ep_01KAK7GPXCZ2FWV1Y4QMRXQPPS", "failing_since": "2025-11-21T12:51:37.104Z", "failure_streak": 1, "last_status_code": 410, "last_response_body": "Not today"}}'),
	(5, '2025-11-21 12:51:42.282+00', 1, false, 'paused-5', NULL, 'paused', '1', 'order-1', '{5}', '00-303967a6f0444524ae04b59eed2868b0-ae04b59eed2868b0-00', '{"id":"paused-5","type":"paused","created":"2025-11-21T12:51:42.282Z","api_version":"1","sequence":5,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(2, '2025-11-21 12:51:42.973+00', 2, false, 'evt_01KAK7GWQ0D6EKGWD4VPCVTWYD', NULL, 'deliveries.dead', '1', NULL, '{}', '00-ec844b7179e844c292467176b43c1af1-92467176b43c1af1-00', '{"id":"evt_01KAK7GWQ0D6EKGWD4VPCVTWYD","type":"deliveries.dead","created":"2025-11-21T12:51:42.934Z","api_version":"1","sequence":2,"data":{"url": "http://receiver.invalid/exhausted", "count": 1, "reason": null, "tenant_id": "acme", "last_error": "Answered 500 Internal Server Error", "endpoint_id": "ep_01KAK7GNSGJ0TFTHVN1CRYWSXS", "failing_since": "2025-11-21T12:51:35.997Z", "failure_streak": 2, "last_status_code": 500, "last_response_body": "Not today"}}'),
	(3, '2025-11-21 12:51:43.011+00', 2, false, 'evt_01KAK7GWQZC2J96RWT0RG1S6SS', NULL, 'deliveries.dead', '1', NULL, '{}', '00-162e1c26910c4f04898ab7f1ccaffe8a-898ab7f1ccaffe8a-00', '{"id":"evt_01KAK7GWQZC2J96RWT0RG1S6SS","type":"deliveries.dead","created":"2025-11-21T12:51:42.967Z","api_version":"1","sequence":3,"data":{"url": "http://receiver.invalid/refusing", "count": 1, "reason": null, "tenant_id": "acme", "last_error": "Answered 400 Bad Request", "endpoint_id": "ep_01KAK7GPMDMYN7S7EAG30AV31D", "failing_since": "2025-11-21T12:51:36.830Z", "failure_streak": 1, "last_status_code": 400, "last_response_body": "Not today"}}'),
	(6, '2025-11-21 12:51:50.629+00', 1, false, 'paused-6', NULL, 'paused', '1', 'order-1', '{5}', '00-a5c9bf74ade1487dbe34e02ff1b89aa2-be34e02ff1b89aa2-00', '{"id":"paused-6","type":"paused","created":"2025-11-21T12:51:50.629Z","api_version":"1","sequence":6,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(4, '2025-11-21 12:51:51.043+00', 2, false, 'evt_01KAK7H4KFX3Q3SH11RSP416QH', NULL, 'deliveries.dead', '1', NULL, '{}', '00-ab488b9ec9894b92b1733fb6a3128bb5-b1733fb6a3128bb5-00', '{"id":"evt_01KAK7H4KFX3Q3SH11RSP416QH","type":"deliveries.dead","created":"2025-11-21T12:51:51.018Z","api_version":"1","sequence":4,"data":{"url": "http://receiver.invalid/paused", "count": 1, "reason": null, "tenant_id": "acme", "last_error": null, "endpoint_id": "ep_01KAK7GQ87WJ5JJ8BSWQC6Q0N3", "failing_since": null, "failure_streak": 0, "last_status_code": null, "last_response_body": null}}'),
	(7, '2025-11-21 12:52:05.45+00', 1, false, 'paused-7', NULL, 'paused', '1', 'order-1', '{5}', '00-42e51f764c4a4fdd9aa64bb560739c1c-9aa64bb560739c1c-00', '{"id":"paused-7","type":"paused","created":"2025-11-21T12:52:05.450Z","api_version":"1","sequence":7,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(8, '2025-11-21 12:52:05.633+00', 1, false, 'paused-8', NULL, 'paused', '1', 'order-1', '{5}', '00-ab281d9241d5488385d9183d0391a60a-85d9183d0391a60a-00', '{"id":"paused-8","type":"paused","created":"2025-11-21T12:52:05.633Z","api_version":"1","sequence":8,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(9, '2025-11-21 12:52:05.672+00', 1, false, 'paused-9', NULL, 'paused', '1', 'order-1', '{5}', '00-10e80ce30ab94578a9b5278f9b12728d-a9b5278f9b12728d-00', '{"id":"paused-9","type":"paused","created":"2025-11-21T12:52:05.672Z","api_version":"1","sequence":9,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(1, '2025-11-21 12:52:05.967+00', 3, false, 'replayed-10', NULL, 'replayed', '1', 'order-1', '{6}', '00-d352a36246784c6a8ab86fa66e16cef2-8ab86fa66e16cef2-00', '{"id":"replayed-10","type":"replayed","created":"2025-11-21T12:52:05.967Z","api_version":"1","sequence":1,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(2, '2025-11-21 12:52:06.003+00', 3, false, 'replayed-11', NULL, 'replayed', '1', 'order-1', '{6}', '00-ba478b88ab8b4f459df372f5993c4701-9df372f5993c4701-00', '{"id":"replayed-11","type":"replayed","created":"2025-11-21T12:52:06.003Z","api_version":"1","sequence":2,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(3, '2025-11-21 12:52:06.072+00', 3, false, 'replayed-12', NULL, 'replayed', '1', 'order-1', '{6}', '00-5e154aa8e80a46fd9bd3daf1dbbff6a5-9bd3daf1dbbff6a5-00', '{"id":"replayed-12","type":"replayed","created":"2025-11-21T12:52:06.072Z","api_version":"1","sequence":3,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(4, '2025-11-21 12:52:06.128+00', 3, false, 'replayed-13', NULL, 'replayed', '1', 'order-1', '{6}', '00-57bf0f72c45d437cbb1c371c520fca9e-bb1c371c520fca9e-00', '{"id":"replayed-13","type":"replayed","created":"2025-11-21T12:52:06.128Z","api_version":"1","sequence":4,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(5, '2025-11-21 12:52:06.17+00', 3, false, 'replayed-14', NULL, 'replayed', '1', 'order-1', '{6}', '00-681034c5bb164e9d8442cd2a207dceea-8442cd2a207dceea-00', '{"id":"replayed-14","type":"replayed","created":"2025-11-21T12:52:06.170Z","api_version":"1","sequence":5,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(6, '2025-11-21 12:52:06.244+00', 3, false, 'replayed-15', NULL, 'replayed', '1', 'order-1', '{6}', '00-8418ff9fb3fa477da3dc4ce6477679a1-a3dc4ce6477679a1-00', '{"id":"replayed-15","type":"replayed","created":"2025-11-21T12:52:06.244Z","api_version":"1","sequence":6,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(7, '2025-11-21 12:52:06.328+00', 3, false, 'replayed-16', NULL, 'replayed', '1', 'order-1', '{6}', '00-0369bd0b3aab4f77b96fbbbc69aa430b-b96fbbbc69aa430b-00', '{"id":"replayed-16","type":"replayed","created":"2025-11-21T12:52:06.328Z","api_version":"1","sequence":7,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(8, '2025-11-21 12:52:06.384+00', 3, false, 'replayed-17', NULL, 'replayed', '1', 'order-1', '{6}', '00-b0c1262935914f5aa8d5afd53ec9f6ed-a8d5afd53ec9f6ed-00', '{"id":"replayed-17","type":"replayed","created":"2025-11-21T12:52:06.384Z","api_version":"1","sequence":8,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(5, '2025-11-21 12:52:13.125+00', 2, false, 'evt_01KAK7HT5MA8FYTSFRJ86G2CB6', NULL, 'deliveries.dead', '1', NULL, '{}', '00-39c6715e2b764b4bbde9dced679e7581-bde9dced679e7581-00', '{"id":"evt_01KAK7HT5MA8FYTSFRJ86G2CB6","type":"deliveries.dead","created":"2025-11-21T12:52:13.104Z","api_version":"1","sequence":5,"data":{"url": "http://receiver.invalid/replayed", "count": 8, "reason": null, "tenant_id": "globex", "last_error": null, "endpoint_id": "ep_01KAK7HK1VN3BNC6H5Y1PYNVWP", "failing_since": null, "failure_streak": 0, "last_status_code": null, "last_response_body": null}}'),
	(9, '2025-11-21 12:52:14.846+00', 3, false, 'retried-18', NULL, 'retried', '1', 'order-1', '{7}', '00-aca8258e1bb64e628f815bdc7ad80250-8f815bdc7ad80250-00', '{"id":"retried-18","type":"retried","created":"2025-11-21T12:52:14.846Z","api_version":"1","sequence":9,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(10, '2025-11-21 12:52:14.891+00', 3, false, 'retried-19', NULL, 'retried', '1', 'order-1', '{7}', '00-3c9b40eb225d4e6eb9992394f9ca51a6-b9992394f9ca51a6-00', '{"id":"retried-19","type":"retried","created":"2025-11-21T12:52:14.891Z","api_version":"1","sequence":10,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(11, '2025-11-21 12:52:14.949+00', 3, false, 'retried-20', NULL, 'retried', '1', 'order-1', '{7}', '00-68a5960df08d48258e66609f8d859f6f-8e66609f8d859f6f-00', '{"id":"retried-20","type":"retried","created":"2025-11-21T12:52:14.949Z","api_version":"1","sequence":11,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(12, '2025-11-21 12:52:14.978+00', 3, false, 'retried-21', NULL, 'retried', '1', 'order-1', '{7}', '00-f5eea07e7a8e4434a317c0176dd08c79-a317c0176dd08c79-00', '{"id":"retried-21","type":"retried","created":"2025-11-21T12:52:14.978Z","api_version":"1","sequence":12,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(13, '2025-11-21 12:52:17.05+00', 3, false, 'late-22', NULL, 'late', '1', 'order-1', '{8}', '00-fd1c8174a62b4cafad216fc738202b5b-ad216fc738202b5b-00', '{"id":"late-22","type":"late","created":"2025-11-21T12:52:17.050Z","api_version":"1","sequence":13,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(14, '2025-11-21 12:52:17.085+00', 3, false, 'retried-23', NULL, 'retried', '1', 'order-1', '{7}', '00-57b253e5cea245d5974bb9c4fd2a231e-974bb9c4fd2a231e-00', '{"id":"retried-23","type":"retried","created":"2025-11-21T12:52:17.085Z","api_version":"1","sequence":14,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(15, '2025-11-21 12:52:17.855+00', 3, false, 'late-24', NULL, 'late', '1', 'order-1', '{8}', '00-35ac38c09bfb4e9fbae36e892601f83d-bae36e892601f83d-00', '{"id":"late-24","type":"late","created":"2025-11-21T12:52:17.855Z","api_version":"1","sequence":15,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}'),
	(16, '2025-11-21 12:52:17.873+00', 3, false, 'late-25', NULL, 'late', '1', 'order-1', '{8}', '00-84ddd25b1e724eae861a5c023ea4ad74-861a5c023ea4ad74-00', '{"id":"late-25","type":"late","created":"2025-11-21T12:52:17.873Z","api_version":"1","sequence":16,"subject":"order-1","data":{"amount":12345678901234567890.10, "note":"é 🎉"}}');

INSERT INTO surehook_ingest.rejected_inputs OVERRIDING SYSTEM VALUE VALUES
	(1, '2025-11-21 12:52:15.796165+00', 5, 1763729535761, 1, 0, 'rej_dec2abb9c3fbd5f272960eb8792c164b', 't_7e5a0131e7.events', NULL, NULL, NULL, 'invalid_json', 'The body is not JSON in UTF-8: Expected '','' or ''}'' after property value in JSON at position 19', NULL, '\x7b2274656e616e745f6964223a2261636d6522', '[]');

INSERT INTO surehook_ingest.streams OVERRIDING SYSTEM VALUE VALUES
	(3, 'globex', 0, 16, '2025-11-21 12:52:17.873+00', 0, '2025-11-21 12:52:05.948039+00'),
	(1, 'acme', 0, 9, '2025-11-21 12:52:05.672+00', 0, '2025-11-21 12:51:35.348149+00'),
	(2, '_surehook', 0, 5, '2025-11-21 12:52:13.125+00', 0, '2025-11-21 12:51:37.308049+00');

INSERT INTO surehook_recovery.endpoint_states VALUES
	(4, 'disabled', 'gone', NULL, NULL, 1, '2025-11-21 12:51:37.104+00', 'Answered 410 Gone', 410, 'Not today', NULL, '2025-11-21 12:51:37.104+00', '{4.4.1.1}', 'disabled', 0, NULL, NULL),
	(2, 'enabled', NULL, NULL, NULL, 2, '2025-11-21 12:51:35.997+00', 'Answered 500 Internal Server Error', 500, 'Not today', NULL, '2025-11-21 12:51:36.594+00', '{2.2.1.2}', NULL, 0, NULL, '2025-11-21 12:51:42.934612+00'),
	(3, 'enabled', NULL, NULL, NULL, 1, '2025-11-21 12:51:36.83+00', 'Answered 400 Bad Request', 400, 'Not today', NULL, '2025-11-21 12:51:36.83+00', '{3.3.1.1}', NULL, 0, NULL, '2025-11-21 12:51:42.967837+00'),
	(5, 'paused', NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, NULL, '2025-11-21 12:51:45.068+00', '{5.5.1.1}', NULL, 0, NULL, '2025-11-21 12:51:51.018542+00'),
	(6, 'enabled', NULL, NULL, NULL, 0, NULL, NULL, NULL, NULL, '2025-11-21 12:52:07.204+00', '2025-11-21 12:52:06.508+00', '{6.8.1.1}', NULL, 0, NULL, '2025-11-21 12:52:13.104154+00'),
	(7, 'enabled', NULL, NULL, NULL, 4, '2025-11-21 12:52:15.119+00', 'Answered 500 Internal Server Error', 500, '', NULL, '2025-11-21 12:52:15.127+00', '{7.12.1.1}', NULL, 0, NULL, NULL);

INSERT INTO surehook_recovery.outbox VALUES
	(5, 'evt_01KAK7HT5MA8FYTSFRJ86G2CB6', 'deliveries.dead', '{"url": "http://receiver.invalid/replayed", "count": 8, "reason": null, "tenant_id": "globex", "last_error": null, "endpoint_id": "ep_01KAK7HK1VN3BNC6H5Y1PYNVWP", "failing_since": null, "failure_streak": 0, "last_status_code": null, "last_response_body": null}', '2025-11-21 12:52:13.104154+00', '_surehook');

INSERT INTO surehook_recovery.replay_items VALUES
	(6, '2025-11-21 12:51:50.740508+00', NULL, 5, 1, 2, true, false, true, '00-a5c9bf74ade1487dbe34e02ff1b89aa2-be34e02ff1b89aa2-00', NULL),
	(1, '2025-11-21 12:52:07.187366+00', NULL, 6, 3, 2, false, false, true, '00-d352a36246784c6a8ab86fa66e16cef2-8ab86fa66e16cef2-00', 'rpl_01KAK7HM1349NMKPK3K9Z6YBS5'),
	(2, '2025-11-21 12:52:07.324454+00', NULL, 6, 3, 2, false, false, true, '00-ba478b88ab8b4f459df372f5993c4701-9df372f5993c4701-00', 'rpl_01KAK7HM1349NMKPK3K9Z6YBS5'),
	(4, '2025-11-21 12:52:07.599486+00', '2025-11-21 12:52:17.09541+00', 6, 3, 2, false, false, false, '00-57bf0f72c45d437cbb1c371c520fca9e-bb1c371c520fca9e-00', 'rpl_01KAK7HM1349NMKPK3K9Z6YBS5'),
	(3, '2025-11-21 12:52:07.599433+00', '2025-11-21 12:52:17.095415+00', 6, 3, 2, false, false, false, '00-5e154aa8e80a46fd9bd3daf1dbbff6a5-9bd3daf1dbbff6a5-00', 'rpl_01KAK7HM1349NMKPK3K9Z6YBS5');

INSERT INTO surehook_recovery.replays VALUES
	('rpl_01KAK7HM1349NMKPK3K9Z6YBS5', 6, 'dead', NULL, NULL, NULL, 'running', 8, 4, 2, 2, 0, 4, 8, 1.8594, NULL, '2025-11-21 12:52:06.816+00', NULL);

INSERT INTO surehook_relay.sources VALUES
	('event store', 'surehook_16384', NULL, '1', '890bd930-68fd-4f90-b2bd-aad85395996b', '2025-11-21 12:52:18.042606+00', '2025-11-21 12:52:28.042606+00', 'stopped', NULL, 2992, 54464);

SELECT pg_catalog.setval('surehook.migrations_id_seq', 9, true);

SELECT pg_catalog.setval('surehook_control.endpoints_endpoint_seq', 8, true);

SELECT pg_catalog.setval('surehook_ingest.rejected_inputs_position_seq', 1, true);

SELECT pg_catalog.setval('surehook_ingest.streams_stream_seq', 3, true);

SELECT pg_catalog.setval('surehook_recovery.outbox_id_seq', 5, true);

ALTER TABLE ONLY surehook.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);

ALTER TABLE ONLY surehook_control.endpoints
    ADD CONSTRAINT endpoints_id_key UNIQUE (id);

ALTER TABLE ONLY surehook_control.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY surehook_control.endpoints
    ADD CONSTRAINT endpoints_tenant_id_idempotency_key_key UNIQUE (tenant_id, idempotency_key);

ALTER TABLE ONLY surehook_control.event_types
    ADD CONSTRAINT event_types_pkey PRIMARY KEY (type);

ALTER TABLE ONLY surehook_control.keys
    ADD CONSTRAINT keys_hash_key UNIQUE (hash);

ALTER TABLE ONLY surehook_control.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_control.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);

ALTER TABLE ONLY surehook_delivery.backlog
    ADD CONSTRAINT backlog_pkey PRIMARY KEY (endpoint, tried, sequence, run, attempt);

ALTER TABLE ONLY surehook_delivery.holds
    ADD CONSTRAINT holds_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY surehook_history.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (endpoint, sequence, run, attempt, started_at);

ALTER TABLE ONLY surehook_history.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (endpoint, sequence);

ALTER TABLE ONLY surehook_history.listed_feeds
    ADD CONSTRAINT listed_feeds_pkey PRIMARY KEY (stream);

ALTER TABLE ONLY surehook_history.stats
    ADD CONSTRAINT stats_pkey PRIMARY KEY (endpoint, start, duration_class);

ALTER TABLE ONLY surehook_ingest.events
    ADD CONSTRAINT events_id_stream_key UNIQUE (id, stream);

ALTER TABLE ONLY surehook_ingest.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (stream, sequence);

ALTER TABLE ONLY surehook_ingest.rejected_inputs
    ADD CONSTRAINT rejected_inputs_id_key UNIQUE (id);

ALTER TABLE ONLY surehook_ingest.rejected_inputs
    ADD CONSTRAINT rejected_inputs_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY surehook_ingest.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (stream);

ALTER TABLE ONLY surehook_ingest.streams
    ADD CONSTRAINT streams_tenant_id_generation_key UNIQUE (tenant_id, generation);

ALTER TABLE ONLY surehook_recovery.endpoint_states
    ADD CONSTRAINT endpoint_states_pkey PRIMARY KEY (endpoint);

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

ALTER TABLE ONLY surehook_relay.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (name);

CREATE INDEX backlog_by_age ON surehook_delivery.backlog USING btree (endpoint, run_started_at) WHERE (run_started_at > '-infinity'::timestamp with time zone);

CREATE INDEX deliveries_by_status ON surehook_history.deliveries USING btree (status, endpoint, sequence);

CREATE INDEX deliveries_due ON surehook_history.deliveries USING btree (next_attempt_at) WHERE (next_attempt_at IS NOT NULL);

CREATE INDEX events_by_original_id ON surehook_ingest.events USING hash (original_id) WHERE (original_id IS NOT NULL);

CREATE INDEX events_by_subject ON surehook_ingest.events USING btree (subject, stream, sequence) WHERE (subject IS NOT NULL);

CREATE INDEX events_by_type ON surehook_ingest.events USING btree (type, stream, sequence);

CREATE INDEX rejected_inputs_by_age ON surehook_ingest.rejected_inputs USING btree (rejected_at);

CREATE INDEX rejected_inputs_by_source ON surehook_ingest.rejected_inputs USING btree (COALESCE(outbox, topic), "position");

CREATE INDEX rejected_inputs_by_tenant ON surehook_ingest.rejected_inputs USING btree (tenant_id, "position");

CREATE INDEX endpoint_states_untold ON surehook_recovery.endpoint_states USING btree (untold_dead_since) WHERE (untold_dead_since IS NOT NULL);

CREATE INDEX notices_by_recipient ON surehook_recovery.notices USING btree (endpoint, recipient, created_at);

CREATE INDEX notices_due ON surehook_recovery.notices USING btree (send_at);

CREATE INDEX replay_items_open ON surehook_recovery.replay_items USING btree (follow_at) WHERE (follow_at IS NOT NULL);

CREATE INDEX replays_by_endpoint ON surehook_recovery.replays USING btree (endpoint, id);

CREATE INDEX replays_running ON surehook_recovery.replays USING btree (endpoint, id) WHERE (status = 'running'::text);

CREATE PUBLICATION surehook WITH (publish = 'insert');

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_ingest.events (sequence, accepted_at, stream, test, endpoints, traceparent);

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_recovery.outbox;

ALTER PUBLICATION surehook ADD TABLE ONLY surehook_recovery.replay_items;

