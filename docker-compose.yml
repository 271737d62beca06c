# The whole stack on one machine; docs/deploying.md explains it.
#   API and portal  http://localhost:8080   (docker compose exec control cat /secrets/admin_key)
#   Grafana         http://localhost:3000
name: surehook

x-container: &container
  restart: unless-stopped
  security_opt: [no-new-privileges:true]
  logging: { driver: local }

x-probe: &probe
  interval: 5s
  timeout: 5s
  retries: 6
  start_period: 2m

x-surehook: &surehook
  <<: *container
  image: surehook:local
  pull_policy: never
  init: true
  read_only: true
  cap_drop: [ALL]
  volumes: [&database-url database_url:/copies/database_url:ro]
  extra_hosts: [host.docker.internal:host-gateway]
  environment: &settings
    SUREHOOK_DATABASE_URL_FILE: /copies/database_url/value
    SUREHOOK_KAFKA_BROKERS: kafka:9092
    SUREHOOK_PUBLIC_URL: ${SUREHOOK_PUBLIC_URL:-http://localhost:8080}
    SUREHOOK_TRACE_URL: http://localhost:3000/explore?schemaVersion=1&panes=%7B%22a%22:%7B%22datasource%22:%22tempo%22,%22queries%22:%5B%7B%22refId%22:%22A%22,%22queryType%22:%22traceql%22,%22query%22:%22{trace_id}%22%7D%5D%7D%7D
    OTEL_EXPORTER_OTLP_ENDPOINT: http://tempo:4318
    # These come from the shell or from .env, if they are set there.
    SUREHOOK_EGRESS_ALLOW:
    SUREHOOK_RETRY_SCHEDULE:
    SUREHOOK_RETENTION:
    SUREHOOK_ACTIVITY_RETENTION:
    SUREHOOK_ALERT_AFTER:
    SUREHOOK_DISABLE_AFTER:
    SUREHOOK_LOG_LEVEL:
    OTEL_TRACES_SAMPLER:
    OTEL_TRACES_SAMPLER_ARG:

x-service: &service
  <<: *surehook
  stop_grace_period: 15s
  depends_on:
    migrate: { condition: service_completed_successfully }
  healthcheck:
    <<: *probe
    test: [CMD, node, -e, "fetch('http://127.0.0.1:8080/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 10s

x-mail: &mail
  SUREHOOK_SMTP_URL: ${SUREHOOK_SMTP_URL:-smtp://mailpit:1025}
  SUREHOOK_MAIL_FROM: ${SUREHOOK_MAIL_FROM:-surehook@localhost}

x-api-service: &api-service
  <<: *service
  volumes: [*database-url, admin_key:/copies/admin_key:ro]
  environment: &api-settings
    <<: *settings
    SUREHOOK_ADMIN_KEY_FILE: /copies/admin_key/value
    SUREHOOK_PREVIOUS_ADMIN_KEY:

services:
  # Builds the image that the others use, and generates the secrets on the first start. Each secret is also copied to a
  # volume of its own, so that a container mounts only those that it uses.
  keys:
    <<: *surehook
    build: { context: ., dockerfile: infra/docker/Dockerfile }
    pull_policy: build
    entrypoint: [node, infra/docker/generate-keys.js]
    command: [/secrets, /copies]
    volumes:
      - secrets:/secrets
      - admin_key:/copies/admin_key
      - encryption_keys:/copies/encryption_keys
      - database_url:/copies/database_url
      - database_password:/copies/database_password
    restart: 'no'

  migrate:
    <<: *surehook
    command: [migrate]
    restart: 'no'
    depends_on:
      postgres: { condition: service_healthy }
      kafka: { condition: service_healthy }

  # It has every secret, so `surehook doctor` runs here.
  control:
    <<: *service
    command: [serve, control, --no-migrate]
    volumes: [*database-url, secrets:/secrets:ro]
    environment:
      <<: [*settings, *mail]
      SUREHOOK_ADMIN_KEY_FILE: /secrets/admin_key
      SUREHOOK_PREVIOUS_ADMIN_KEY:
      SUREHOOK_ENCRYPTION_KEYS_FILE: /secrets/encryption_keys
      SUREHOOK_OIDC_ISSUER:
      SUREHOOK_OIDC_CLIENT_ID:
      SUREHOOK_OIDC_CLIENT_SECRET:
      SUREHOOK_OIDC_ADMIN_GROUP:
      SUREHOOK_OIDC_SUPPORT_GROUP:
      SUREHOOK_OIDC_GROUPS_CLAIM:
      SUREHOOK_OIDC_SCOPES:
      SUREHOOK_OIDC_SESSION:

  delivery:
    <<: *service
    command: [serve, delivery, --no-migrate]
    volumes: [*database-url, encryption_keys:/copies/encryption_keys:ro]
    environment:
      <<: *settings
      SUREHOOK_ENCRYPTION_KEYS_FILE: /copies/encryption_keys/value
      SUREHOOK_PROCESSES:

  recovery:
    <<: *api-service
    command: [serve, recovery, --no-migrate]
    environment: { <<: [*api-settings, *mail] }

  ingest:
    <<: *api-service
    command: [serve, ingest, --no-migrate]
    environment:
      <<: *api-settings
      SUREHOOK_SVIX_API:
      SUREHOOK_GATEWAY_URL: http://gateway:8080
      SUREHOOK_PROCESSES:

  relay: { <<: *service, command: [serve, relay, --no-migrate] }
  scheduler: { <<: *service, command: [serve, scheduler, --no-migrate] }
  history: { <<: *api-service, command: [serve, history, --no-migrate] }

  gateway:
    <<: *container
    image: nginx:1.28.0-alpine
    command: [nginx, -c, /etc/surehook/nginx.conf, -g, daemon off;]
    volumes: [./infra/gateway:/etc/surehook:ro]
    ports: [127.0.0.1:8080:8080]
    depends_on:
      control: { condition: service_healthy }
      ingest: { condition: service_healthy }
      history: { condition: service_healthy }
      recovery: { condition: service_healthy }
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO-, 'http://127.0.0.1:8080/healthz']

  postgres:
    <<: *container
    image: postgres:17.6-bookworm
    command:
      - postgres
      - --wal_level=logical
      # Each process may open 16, and there may be several copies of a service.
      - --max_connections=300
      - --shared_buffers=512MB
      - --max_wal_size=4GB
      - --max_slot_wal_keep_size=10GB
    shm_size: 256mb
    environment:
      POSTGRES_USER: surehook
      POSTGRES_PASSWORD_FILE: /copies/database_password/value
    volumes: [postgres:/var/lib/postgresql/data, database_password:/copies/database_password:ro]
    depends_on:
      keys: { condition: service_completed_successfully }
    healthcheck:
      <<: *probe
      # Over TCP, because the image's set-up runs a first server on the socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, surehook]

  kafka:
    <<: *container
    image: apache/kafka:4.1.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: SERVICES://:9092,CONTROLLER://:9093,HOST://:29092
      KAFKA_ADVERTISED_LISTENERS: SERVICES://kafka:9092,HOST://127.0.0.1:29092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: SERVICES:PLAINTEXT,CONTROLLER:PLAINTEXT,HOST:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: SERVICES
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes: [kafka:/var/lib/kafka/data]
    ports: [127.0.0.1:29092:29092]
    healthcheck:
      <<: *probe
      test: [CMD, bash, -c, ': </dev/tcp/127.0.0.1/9092']

  prometheus:
    <<: *container
    image: prom/prometheus:v3.5.0
    volumes: [./infra/prometheus:/etc/prometheus:ro, prometheus:/prometheus]
    ports: [127.0.0.1:9090:9090]
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO-, 'http://127.0.0.1:9090/-/ready']

  tempo:
    <<: *container
    image: grafana/tempo:2.7.2
    command: [-config.file=/etc/tempo/tempo.yml]
    volumes: [./infra/tempo:/etc/tempo:ro, tempo:/var/tempo]
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO-, 'http://127.0.0.1:3200/ready']

  grafana:
    <<: *container
    image: grafana/grafana:12.1.1
    volumes:
      - ./infra/grafana/grafana.ini:/etc/grafana/grafana.ini:ro
      - ./infra/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./infra/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    ports: [127.0.0.1:3000:3000]
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO-, 'http://127.0.0.1:3000/api/health']

  mailpit:
    <<: *container
    image: axllent/mailpit:v1.27.7
    environment:
      MP_DISABLE_VERSION_CHECK: 'true'
      MP_SMTP_DISABLE_RDNS: 'true'
    ports: [127.0.0.1:8025:8025]
    healthcheck:
      <<: *probe
      test: [CMD, /mailpit, readyz]

volumes:
  secrets:
  admin_key:
  encryption_keys:
  database_url:
  database_password:
  postgres:
  kafka:
  prometheus:
  tempo:
  grafana:
