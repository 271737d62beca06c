import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import * as prometheus from '@grafana/grafana-foundation-sdk/prometheus';
import * as stat from '@grafana/grafana-foundation-sdk/stat';
import * as table from '@grafana/grafana-foundation-sdk/table';
import * as tempo from '@grafana/grafana-foundation-sdk/tempo';
import * as timeseries from '@grafana/grafana-foundation-sdk/timeseries';

// As infra/grafana/provisioning names them.
const PROMETHEUS = { type: 'prometheus', uid: 'prometheus' };
const TEMPO = { type: 'tempo', uid: 'tempo' };

/** PromQL by the legend of its lines. */
export type Lines = Record<string, string>;

export function board(uid: string, title: string): dashboard.DashboardBuilder {
  const siblings = new dashboard.DashboardLinkBuilder('Surehook')
    .type(dashboard.DashboardLinkType.Dashboards)
    .tags(['surehook'])
    .keepTime(true);
  return new dashboard.DashboardBuilder(title)
    .uid(`surehook-${uid}`)
    .tags(['surehook'])
    .time({ from: 'now-1h', to: 'now' })
    .refresh('30s')
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .link(siblings);
}

export const row = (title: string): dashboard.RowBuilder => new dashboard.RowBuilder(title);

export const textBox = (name: string, label: string): dashboard.TextBoxVariableBuilder =>
  new dashboard.TextBoxVariableBuilder(name).label(label).defaultValue('');

/** One number. `colors` gives the value from which each colour holds, the first from any. */
export function figure(
  title: string,
  unit: string,
  expr: string,
  colors: Record<string, number | null> = { text: null },
): stat.PanelBuilder {
  const steps = Object.entries(colors).map(([color, value]) => ({ color, value }));
  return new stat.PanelBuilder()
    .title(title)
    .datasource(PROMETHEUS)
    .withTarget(new prometheus.DataqueryBuilder().refId('A').expr(expr).instant())
    .unit(unit)
    .thresholds(new dashboard.ThresholdsConfigBuilder().mode(dashboard.ThresholdsMode.Absolute).steps(steps))
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']))
    .graphMode(common.BigValueGraphMode.None)
    .span(4)
    .height(4);
}

export function graph(title: string, unit: string, lines: Lines): timeseries.PanelBuilder {
  const targets = Object.entries(lines).map(([legend, expr], index) =>
    new prometheus.DataqueryBuilder().refId('ABCDEF'[index]!).expr(expr).legendFormat(legend).range(),
  );
  const legend = new common.VizLegendOptionsBuilder()
    .showLegend(true)
    .displayMode(common.LegendDisplayMode.List)
    .placement(common.LegendPlacement.Bottom);
  return new timeseries.PanelBuilder()
    .title(title)
    .datasource(PROMETHEUS)
    .targets(targets)
    .unit(unit)
    .min(0)
    .fillOpacity(10)
    .legend(legend)
    .span(8)
    .height(8);
}

/** What a TraceQL query finds; each row opens its trace. */
export function traces(title: string, query: string): table.PanelBuilder {
  const search = new tempo.DataqueryBuilder()
    .refId('A')
    .queryType(tempo.TempoQueryType.Traceql)
    .query(query)
    .tableType(tempo.SearchTableType.Traces)
    .limit(50);
  return new table.PanelBuilder().title(title).datasource(TEMPO).withTarget(search).span(24).height(9);
}

export function rate(counter: string, by?: string): string {
  return `sum${by ? ` by (${by}) ` : ''}(rate(${counter}[$__rate_interval]))`;
}

export function percentiles(histogram: string): Lines {
  const buckets = rate(`${histogram}_bucket`, 'le');
  return Object.fromEntries([50, 95, 99].map((rank) => [`p${rank}`, `histogram_quantile(${rank / 100}, ${buckets})`]));
}
