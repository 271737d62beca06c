# For one install. The rules need no label from the scrape, so they suit `serve all` and separate services alike.
groups:
  - name: surehook
    rules:
      - record: surehook:ready_copies
        expr: sum by (service) (surehook_service_ready) > 0
      - record: surehook:success_ratio:rate5m
        expr: sum(rate(surehook_attempts_total{outcome="success"}[5m])) / sum(rate(surehook_attempts_total[5m]))
      - record: surehook:delivery_latency_seconds:p95
        expr: histogram_quantile(0.95, sum by (le) (rate(surehook_delivery_latency_seconds_bucket[5m])))
      # A retry stays uncommitted until it leaves its tier, so a tier's lag is its depth.
      - record: surehook:retry_depth
        expr: |
          sum by (tier) (label_replace(
            surehook_kafka_consumer_lag{group=~".*scheduler-tiers"}, "tier", "$1", "topic", ".*[.]retry[.](.+)"
          ))

      - alert: SurehookServiceDown
        expr: |
          absent(surehook:ready_copies{service="control"})
          or absent(surehook:ready_copies{service="ingest"})
          or absent(surehook:ready_copies{service="relay"})
          or absent(surehook:ready_copies{service="delivery"})
          or absent(surehook:ready_copies{service="scheduler"})
          or absent(surehook:ready_copies{service="history"})
          or absent(surehook:ready_copies{service="recovery"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No copy of {{ $labels.service }} is ready'
          runbook: docs/runbook.md#surehookservicedown

      - alert: SurehookApiErrors
        expr: |
          sum(rate(surehook_http_requests_total{status=~"5.."}[5m])) / sum(rate(surehook_http_requests_total[5m]))
          > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'The API fails {{ $value | humanizePercentage }} of its requests'
          runbook: docs/runbook.md#surehookapierrors

      # `increase` alone would miss a series that first appears with its first rejection.
      - alert: SurehookInputsRejected
        expr: |
          sum by (topic, code) (
            (surehook_rejected_inputs_total unless surehook_rejected_inputs_total offset 15m)
            or increase(surehook_rejected_inputs_total[15m])
          ) > 0
        labels: { severity: warning }
        annotations:
          summary: 'Records of {{ $labels.topic }} are rejected as {{ $labels.code }}'
          runbook: docs/runbook.md#surehookinputsrejected

      - alert: SurehookSuccessRateLow
        expr: surehook:success_ratio:rate5m < 0.9 and sum(rate(surehook_attempts_total[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Only {{ $value | humanizePercentage }} of attempts succeed'
          runbook: docs/runbook.md#surehooksuccessratelow

      - alert: SurehookDeliverySlow
        expr: surehook:delivery_latency_seconds:p95 > 30
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'One delivery in twenty takes over {{ $value | humanizeDuration }}'
          runbook: docs/runbook.md#surehookdeliveryslow

      - alert: SurehookRetriesPilingUp
        expr: sum(surehook:retry_depth) > 10000
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanize }} retries are waiting'
          runbook: docs/runbook.md#surehookretriespilingup

      - alert: SurehookEndpointFailing
        expr: max by (tenant_id, endpoint_id) (surehook_endpoint_failure_streak) >= 10
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.endpoint_id }} of {{ $labels.tenant_id }} has failed {{ $value }} times in a row'
          runbook: docs/runbook.md#surehookendpointfailing

      - alert: SurehookDeadLetters
        expr: sum by (reason) (increase(surehook_deliveries_dead_total[15m])) > 0
        labels: { severity: info }
        annotations:
          summary: 'Deliveries were given up ({{ $labels.reason }})'
          runbook: docs/runbook.md#surehookdeadletters

      - alert: SurehookBacklogOld
        expr: max(surehook_backlog_age_seconds) > 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'A delivery has been parked for {{ $value | humanizeDuration }}'
          runbook: docs/runbook.md#surehookbacklogold

      # Waiting for `loads` is left out: it means that the worker is busy, which its consumer lag shows.
      - alert: SurehookSocketsExhausted
        expr: sum by (resource) (surehook_endpoints_waiting{resource=~"sockets|memory"}) > 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanize }} endpoints wait for {{ $labels.resource }} of their worker'
          runbook: docs/runbook.md#surehooksocketsexhausted

      - alert: SurehookConsumerLagging
        expr: sum by (group) (surehook_kafka_consumer_lag{group!~".*scheduler-tiers"}) > 10000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.group }} is {{ $value | humanize }} records behind'
          runbook: docs/runbook.md#surehookconsumerlagging

      - alert: SurehookRecordsSetAside
        expr: |
          sum by (topic) (
            (surehook_unreadable_records_total unless surehook_unreadable_records_total offset 1h)
            or increase(surehook_unreadable_records_total[1h])
          ) > 0
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.topic }} holds records that Surehook did not write'
          runbook: docs/runbook.md#surehookrecordssetaside

      - alert: SurehookPartitionWaiting
        expr: max by (group, topic, partition) (surehook_kafka_waiting_offset)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.group }} cannot read on in partition {{ $labels.partition }} of {{ $labels.topic }}'
          runbook: docs/runbook.md#surehookpartitionwaiting

      - alert: SurehookKafkaLostRecords
        expr: |
          sum by (group, topic) (
            (surehook_kafka_offset_resets_total unless surehook_kafka_offset_resets_total offset 1h)
            or increase(surehook_kafka_offset_resets_total[1h])
          ) > 0
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.topic }} lost records that {{ $labels.group }} had not read'
          runbook: docs/runbook.md#surehookkafkalostrecords

      - alert: SurehookSourceNotRead
        expr: max by (source) (surehook_relay_active) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No relay reads {{ $labels.source }}'
          runbook: docs/runbook.md#surehooksourcenotread

      - alert: SurehookSourceWaiting
        expr: max by (source) (surehook_relay_waiting) == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.source }} waits for a synchronous standby or an open transaction'
          runbook: docs/runbook.md#surehooksourcewaiting

      - alert: SurehookSlotStalled
        expr: max by (source) (surehook_relay_slot_lag_bytes) > 64 * 1024 * 1024
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'The slot of {{ $labels.source }} is {{ $value | humanize1024 }}B behind'
          runbook: docs/runbook.md#surehookslotstalled

      - alert: SurehookWalRetained
        expr: max by (source) (surehook_relay_slot_retained_wal_bytes) > 1024 * 1024 * 1024
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Postgres keeps {{ $value | humanize1024 }}B of WAL for {{ $labels.source }}'
          runbook: docs/runbook.md#surehookwalretained

      - alert: SurehookSlotLost
        expr: time() - max by (source) (surehook_relay_slot_lost_timestamp_seconds > 0) < 3600
        labels: { severity: warning }
        annotations:
          summary: 'The slot or the publication of {{ $labels.source }} was lost and made anew'
          runbook: docs/runbook.md#surehookslotlost

      - alert: SurehookSlotAbandoned
        expr: max by (source) (surehook_relay_abandoned_slot) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.source }} has left the sources file, but its slot remains'
          runbook: docs/runbook.md#surehookslotabandoned

      - alert: SurehookOutboxBehind
        expr: max by (source) (surehook_relay_pending_rows) > 10000
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanize }} rows wait in {{ $labels.source }}'
          runbook: docs/runbook.md#surehookoutboxbehind

      - alert: SurehookDeliveriesMissing
        expr: |
          max(max_over_time(surehook_missing_deliveries[1h])) > 0
          or sum(increase(surehook_repaired_deliveries_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: 'Repair found deliveries that had gone missing'
          runbook: docs/runbook.md#surehookdeliveriesmissing

      - alert: SurehookRepairStalled
        expr: time() - max(surehook_repair_last_success_timestamp_seconds) > 900
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Repair has not finished a pass lately'
          runbook: docs/runbook.md#surehookrepairstalled

      - alert: SurehookMailFailing
        expr: sum(increase(surehook_mail_failures_total[15m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'Notices cannot be mailed'
          runbook: docs/runbook.md#surehookmailfailing
