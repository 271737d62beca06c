# `promtool test rules rules.test.yml`. A value a minute: each alert is quiet at minute 20, and fires on what follows.
rule_files: [rules.yml]

tests:
  - name: 'SurehookServiceDown: a service whose only copy vanishes, and one whose copies are all unready; one ready copy is enough'
    interval: 1m
    input_series:
      - series: surehook_service_ready{service="control"}
        values: 1+0x60
      - series: surehook_service_ready{service="ingest"}
        values: 1+0x60
      - series: surehook_service_ready{service="scheduler"}
        values: 1+0x60
      - series: surehook_service_ready{service="history"}
        values: 1+0x60
      - series: surehook_service_ready{service="recovery"}
        values: 1+0x60
      - series: surehook_service_ready{service="delivery"}
        values: 1+0x20 stale
      - series: surehook_service_ready{service="relay"}
        values: 1+0x20 0+0x40
      - series: surehook_service_ready{service="ingest", instance="second"}
        values: 0+0x60
    alert_rule_test:
      - { alertname: SurehookServiceDown, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookServiceDown", alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - { labels: '{alertname="SurehookServiceDown", service="delivery"}', value: 1 }
          - { labels: '{alertname="SurehookServiceDown", service="relay"}', value: 1 }

  - name: 'SurehookApiErrors: 5xx answers, but not 4xx ones'
    interval: 1m
    input_series:
      - series: surehook_http_requests_total{status="202"}
        values: 0+100x60
      - series: surehook_http_requests_total{status="400"}
        values: 0+50x60
      - series: surehook_http_requests_total{status="503"}
        values: 0+0x20 10+10x40
    alert_rule_test:
      - { alertname: SurehookApiErrors, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookApiErrors", alertstate="firing"})
        eval_time: 35m
        exp_samples:
          - { labels: '{alertname="SurehookApiErrors"}', value: 1 }

  - name: 'SurehookInputsRejected: a first rejection, and one more of an older kind'
    interval: 1m
    input_series:
      - series: surehook_rejected_inputs_total{topic="t", code="new"}
        values: _x21 1+0x40
      - series: surehook_rejected_inputs_total{topic="t", code="old"}
        values: 5+0x20 6+0x40
    alert_rule_test:
      - { alertname: SurehookInputsRejected, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookInputsRejected", alertstate="firing"})
        eval_time: 23m
        exp_samples:
          - { labels: '{alertname="SurehookInputsRejected", topic="t", code="new"}', value: 1 }
          - { labels: '{alertname="SurehookInputsRejected", topic="t", code="old"}', value: 1 }

  - name: 'SurehookSuccessRateLow: 95% of attempts succeed, then half'
    interval: 1m
    input_series:
      - series: surehook_attempts_total{outcome="success"}
        values: 0+95x60
      - series: surehook_attempts_total{outcome="5xx"}
        values: 0+5x20 195+95x40
    alert_rule_test:
      - { alertname: SurehookSuccessRateLow, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookSuccessRateLow", alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="SurehookSuccessRateLow"}', value: 1 }

  - name: 'SurehookDeliverySlow: all within a second, then a fifth in over a minute'
    interval: 1m
    input_series:
      - series: surehook_delivery_latency_seconds_bucket{le="1"}
        values: 0+80x60
      - series: surehook_delivery_latency_seconds_bucket{le="60"}
        values: 0+80x60
      - series: surehook_delivery_latency_seconds_bucket{le="300"}
        values: 0+80x20 1700+100x40
      - series: surehook_delivery_latency_seconds_bucket{le="+Inf"}
        values: 0+80x20 1700+100x40
    alert_rule_test:
      - { alertname: SurehookDeliverySlow, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookDeliverySlow", alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="SurehookDeliverySlow"}', value: 1 }

  - name: 'SurehookRetriesPilingUp: the tiers together, and no other lag'
    interval: 1m
    input_series:
      - series: surehook_kafka_consumer_lag{group="surehook.scheduler-tiers", topic="surehook.retry.1h"}
        values: 6000+0x60
      - series: surehook_kafka_consumer_lag{group="surehook.scheduler-tiers", topic="surehook.retry.4m"}
        values: 0+0x20 6000+0x40
      - series: surehook_kafka_consumer_lag{group="surehook.history", topic="surehook.facts"}
        values: 9000+0x60
    alert_rule_test:
      - { alertname: SurehookRetriesPilingUp, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookRetriesPilingUp", alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="SurehookRetriesPilingUp"}', value: 1 }
      - expr: surehook:retry_depth > bool 0
        eval_time: 20m
        exp_samples:
          - { labels: '{tier="1h"}', value: 1 }
          - { labels: '{tier="4m"}', value: 0 }

  - name: 'SurehookEndpointFailing: a long streak once, though two copies report it; not a short one'
    interval: 1m
    input_series:
      - series: surehook_endpoint_failure_streak{tenant_id="t", endpoint_id="dead", instance="a"}
        values: 3+0x20 20+0x40
      - series: surehook_endpoint_failure_streak{tenant_id="t", endpoint_id="dead", instance="b"}
        values: 3+0x20 20+0x40
      - series: surehook_endpoint_failure_streak{tenant_id="t", endpoint_id="flaky"}
        values: 3+0x60
    alert_rule_test:
      - { alertname: SurehookEndpointFailing, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookEndpointFailing", alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="SurehookEndpointFailing", tenant_id="t", endpoint_id="dead"}', value: 1 }

  - name: 'SurehookDeadLetters: a new dead letter'
    interval: 1m
    input_series:
      - series: surehook_deliveries_dead_total{reason="exhausted"}
        values: 7+0x20 8+0x40
    alert_rule_test:
      - { alertname: SurehookDeadLetters, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookDeadLetters", alertstate="firing"})
        eval_time: 23m
        exp_samples:
          - { labels: '{alertname="SurehookDeadLetters", reason="exhausted"}', value: 1 }

  - name: 'SurehookBacklogOld: a delivery parked for over an hour'
    interval: 1m
    input_series:
      - series: surehook_backlog_age_seconds
        values: 600+0x20 4000+0x40
    alert_rule_test:
      - { alertname: SurehookBacklogOld, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookBacklogOld", alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="SurehookBacklogOld"}', value: 1 }

  - name: 'SurehookSocketsExhausted: a lasting wait for sockets or memory, but not a short one, nor one for loads'
    interval: 1m
    input_series:
      - series: surehook_endpoints_waiting{resource="sockets"}
        values: 0+0x19 600+0x40
      - series: surehook_endpoints_waiting{resource="memory"}
        values: 0+0x20 50+0x40
      - series: surehook_endpoints_waiting{resource="loads"}
        values: 100+0x60
    alert_rule_test:
      - { alertname: SurehookSocketsExhausted, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookSocketsExhausted", alertstate="firing"})
        eval_time: 24m
        exp_samples:
          - { labels: '{alertname="SurehookSocketsExhausted", resource="memory"}', value: 1 }
          - { labels: '{alertname="SurehookSocketsExhausted", resource="sockets"}', value: 1 }

  - name: 'SurehookConsumerLagging: a group that is behind, but not the retries that wait'
    interval: 1m
    input_series:
      - series: surehook_kafka_consumer_lag{group="surehook.scheduler-tiers", topic="surehook.retry.1h"}
        values: 50000+0x60
      - series: surehook_kafka_consumer_lag{group="surehook.history", topic="surehook.facts"}
        values: 100+0x20 50000+0x40
    alert_rule_test:
      - { alertname: SurehookConsumerLagging, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookConsumerLagging", alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="SurehookConsumerLagging", group="surehook.history"}', value: 1 }

  - name: 'SurehookRecordsSetAside: the first such record'
    interval: 1m
    input_series:
      - series: surehook_unreadable_records_total{topic="t"}
        values: _x21 1+0x40
    alert_rule_test:
      - { alertname: SurehookRecordsSetAside, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookRecordsSetAside", alertstate="firing"})
        eval_time: 23m
        exp_samples:
          - { labels: '{alertname="SurehookRecordsSetAside", topic="t"}', value: 1 }

  - name: 'SurehookPartitionWaiting: for five minutes, even at offset 0'
    interval: 1m
    input_series:
      - series: surehook_kafka_waiting_offset{group="g", topic="t", partition="2"}
        values: _x17 0+0x40
    alert_rule_test:
      - { alertname: SurehookPartitionWaiting, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookPartitionWaiting", alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - { labels: '{alertname="SurehookPartitionWaiting", group="g", topic="t", partition="2"}', value: 1 }

  - name: 'SurehookKafkaLostRecords: the first reset of an offset'
    interval: 1m
    input_series:
      - series: surehook_kafka_offset_resets_total{group="g", topic="t"}
        values: _x21 1+0x40
    alert_rule_test:
      - { alertname: SurehookKafkaLostRecords, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookKafkaLostRecords", alertstate="firing"})
        eval_time: 23m
        exp_samples:
          - { labels: '{alertname="SurehookKafkaLostRecords", group="g", topic="t"}', value: 1 }

  - name: 'SurehookSourceNotRead: a standby is no fault until the active copy stops'
    interval: 1m
    input_series:
      - series: surehook_relay_active{source="s", instance="a"}
        values: 1+0x20 0+0x40
      - series: surehook_relay_active{source="s", instance="b"}
        values: 0+0x60
    alert_rule_test:
      - { alertname: SurehookSourceNotRead, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookSourceNotRead", alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - { labels: '{alertname="SurehookSourceNotRead", source="s"}', value: 1 }

  - name: 'SurehookSourceWaiting: a wait that lasts, but not one that passes'
    interval: 1m
    input_series:
      - series: surehook_relay_waiting{source="s"}
        values: 0+0x19 1 0 1+0x40
    alert_rule_test:
      - { alertname: SurehookSourceWaiting, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookSourceWaiting", alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - { labels: '{alertname="SurehookSourceWaiting", source="s"}', value: 1 }

  - name: 'SurehookSlotStalled: a lag that stays, but not one that passes'
    interval: 1m
    input_series:
      - series: surehook_relay_slot_lag_bytes{source="s"}
        values: 0+0x17 1e8 1e8 1e8 1e8+1e6x40
    alert_rule_test:
      - { alertname: SurehookSlotStalled, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookSlotStalled", alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="SurehookSlotStalled", source="s"}', value: 1 }

  - name: 'SurehookWalRetained: over 1 GiB kept'
    interval: 1m
    input_series:
      - series: surehook_relay_slot_retained_wal_bytes{source="s"}
        values: 1e8+0x20 2e9+0x40
    alert_rule_test:
      - { alertname: SurehookWalRetained, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookWalRetained", alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="SurehookWalRetained", source="s"}', value: 1 }

  - name: 'SurehookSlotLost: a slot that was never lost, and then is'
    interval: 1m
    input_series:
      - series: surehook_relay_slot_lost_timestamp_seconds{source="s"}
        values: 0+0x20 1230+0x40
    alert_rule_test:
      - { alertname: SurehookSlotLost, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookSlotLost", alertstate="firing"})
        eval_time: 23m
        exp_samples:
          - { labels: '{alertname="SurehookSlotLost", source="s"}', value: 1 }

  - name: 'SurehookSlotAbandoned: a slot without a source'
    interval: 1m
    input_series:
      - series: surehook_relay_abandoned_slot{source="s"}
        values: 0+0x20 1+0x40
    alert_rule_test:
      - { alertname: SurehookSlotAbandoned, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookSlotAbandoned", alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="SurehookSlotAbandoned", source="s"}', value: 1 }

  - name: 'SurehookOutboxBehind: rows that wait'
    interval: 1m
    input_series:
      - series: surehook_relay_pending_rows{source="s"}
        values: 50+0x20 50000+0x40
    alert_rule_test:
      - { alertname: SurehookOutboxBehind, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookOutboxBehind", alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="SurehookOutboxBehind", source="s"}', value: 1 }

  - name: 'SurehookDeliveriesMissing: a finding that the next pass clears'
    interval: 1m
    input_series:
      - series: surehook_missing_deliveries
        values: 0+0x20 3 0+0x40
    alert_rule_test:
      - { alertname: SurehookDeliveriesMissing, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookDeliveriesMissing", alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="SurehookDeliveriesMissing"}', value: 1 }

  - name: 'SurehookRepairStalled: passes that stop'
    interval: 1m
    input_series:
      - series: surehook_repair_last_success_timestamp_seconds
        values: 0+60x20 1200+0x40
    alert_rule_test:
      - { alertname: SurehookRepairStalled, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookRepairStalled", alertstate="firing"})
        eval_time: 55m
        exp_samples:
          - { labels: '{alertname="SurehookRepairStalled"}', value: 1 }

  - name: 'SurehookMailFailing: failures that go on'
    interval: 1m
    input_series:
      - series: surehook_mail_failures_total
        values: 0+0x20 1+1x40
    alert_rule_test:
      - { alertname: SurehookMailFailing, eval_time: 20m, exp_alerts: [] }
    promql_expr_test:
      - expr: sum without (alertstate, severity) (ALERTS{alertname="SurehookMailFailing", alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - { labels: '{alertname="SurehookMailFailing"}', value: 1 }
