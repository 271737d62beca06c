import type { Dashboard } from '@grafana/grafana-foundation-sdk/dashboard';
import { board, figure, graph, percentiles, rate, row, textBox, traces } from './panels';

const NONE_IS_GOOD = { green: null, orange: 1 };
const OUTCOMES = { '{{outcome}}': rate('surehook_attempts_total', 'outcome') };

const overview = board('overview', 'Overview')
  .withPanel(figure('Events accepted', 'ops', rate('surehook_events_accepted_total')))
  .withPanel(
    figure('Success rate', 'percentunit', 'surehook:success_ratio:rate5m', { red: null, orange: 0.9, green: 0.99 }),
  )
  .withPanel(
    figure('Acceptance to delivery, p95', 's', 'surehook:delivery_latency_seconds:p95', { green: null, red: 30 }),
  )
  .withPanel(figure('Retries waiting', 'short', 'sum(surehook:retry_depth)'))
  .withPanel(figure('Dead letters', 'short', 'max(surehook_dead_letters)', NONE_IS_GOOD))
  .withPanel(figure('Missing deliveries', 'short', 'max(surehook_missing_deliveries)', { green: null, red: 1 }))
  .withPanel(
    graph('Events', 'ops', {
      accepted: rate('surehook_events_accepted_total'),
      'unmatched: {{source}}': rate('surehook_events_unmatched_total', 'source'),
      'rejected: {{code}}': rate('surehook_rejected_inputs_total', 'code'),
    }),
  )
  .withPanel(graph('Attempts by outcome', 'ops', OUTCOMES))
  .withPanel(graph('Acceptance to delivery', 's', percentiles('surehook_delivery_latency_seconds')))
  .withPanel(graph('Retry depth by tier', 'short', { '{{tier}}': 'surehook:retry_depth' }))
  .withPanel(graph('Deliveries given up', 'ops', { '{{reason}}': rate('surehook_deliveries_dead_total', 'reason') }))
  .withPanel(graph('Ready copies', 'short', { '{{service}}': 'sum by (service) (surehook_service_ready)' }));

const bySource = (gauge: string): Record<string, string> => ({ '{{source}}': `max by (source) (${gauge})` });
const PROCESS = '{{process}} {{instance}}';
const OURS = 'and on (instance) surehook_service_ready';

const pipeline = board('pipeline', 'Pipeline')
  .withRow(row('API'))
  .withPanel(graph('Requests by route', 'reqps', { '{{route}}': rate('surehook_http_requests_total', 'route') }))
  .withPanel(graph('Answers by status', 'reqps', { '{{status}}': rate('surehook_http_requests_total', 'status') }))
  .withPanel(graph('Time to answer', 's', percentiles('surehook_http_request_duration_seconds')))
  .withRow(row('Relay'))
  .withPanel(graph('Rows relayed', 'ops', { '{{source}}': rate('surehook_relay_rows_total', 'source') }))
  .withPanel(graph('Slot lag', 'bytes', bySource('surehook_relay_slot_lag_bytes')))
  .withPanel(graph('Retained WAL', 'bytes', bySource('surehook_relay_slot_retained_wal_bytes')))
  .withRow(row('Kafka and the backlog'))
  .withPanel(
    graph('Consumer lag', 'short', {
      '{{group}}': 'sum by (group) (surehook_kafka_consumer_lag{group!~".*scheduler-tiers"})',
    }),
  )
  .withPanel(graph('Parked deliveries', 'short', { parked: 'sum(surehook_backlog_deliveries)' }))
  .withPanel(graph('Oldest parked delivery', 's', { age: 'max(surehook_backlog_age_seconds)' }))
  .withRow(row('Processes'))
  .withPanel(
    graph('CPU, of one core', 'percentunit', {
      [PROCESS]: `rate(process_cpu_seconds_total[$__rate_interval]) ${OURS}`,
    }),
  )
  .withPanel(graph('Memory', 'bytes', { [PROCESS]: `process_resident_memory_bytes ${OURS}` }))
  .withPanel(graph('Attempts in flight', 'short', { [PROCESS]: 'surehook_sockets_in_use' }))
  .withPanel(
    graph('Endpoints that wait for a worker', 'short', {
      '{{resource}}': 'sum by (resource) (surehook_endpoints_waiting)',
    }),
  );

const byEndpoint = (gauge: string): Record<string, string> => ({
  '{{tenant_id}} {{endpoint_id}}': `max by (tenant_id, endpoint_id) (${gauge})`,
});

const endpoints = board('endpoints', 'Endpoints')
  .withVariable(textBox('endpoint_id', 'Endpoint id'))
  .withPanel(figure('Failing', 'short', 'max(surehook_endpoints_failing)', NONE_IS_GOOD).span(8))
  .withPanel(figure('Behind an open breaker', 'short', 'sum(surehook_open_breakers)', NONE_IS_GOOD).span(8))
  .withPanel(figure('Disabled', 'short', 'max(surehook_endpoints_disabled)', NONE_IS_GOOD).span(8))
  .withPanel(graph('Longest failure streaks', 'short', byEndpoint('surehook_endpoint_failure_streak')).span(12))
  .withPanel(graph('Failing for', 's', byEndpoint('surehook_endpoint_failing_seconds')).span(12))
  .withPanel(graph('Attempts by outcome', 'ops', OUTCOMES).span(12))
  .withPanel(graph('Attempt duration', 's', percentiles('surehook_attempt_duration_seconds')).span(12))
  .withPanel(
    traces('Failed attempts of the endpoint', '{ span.surehook.endpoint.id = "$endpoint_id" && status = error }'),
  );

const findTrace = board('traces', 'Find a trace')
  .time({ from: 'now-3d', to: 'now' })
  .refresh('')
  .withVariable(textBox('event_id', 'Event id'))
  .withVariable(textBox('tenant_id', 'Tenant id'))
  .withPanel(traces('Traces of the event', '{ span.surehook.event.id = "$event_id" }'))
  .withPanel(traces('Traces of the tenant', '{ span.surehook.tenant.id = "$tenant_id" }'));

/** By the name of each one's file. */
export const DASHBOARDS: Record<string, Dashboard> = {
  overview: overview.build(),
  pipeline: pipeline.build(),
  endpoints: endpoints.build(),
  traces: findTrace.build(),
};
