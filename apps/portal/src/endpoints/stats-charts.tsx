import type { ReactNode } from 'react';
import { Bar, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import type { EndpointStats } from '../api/types';
import { count, duration, exactTime } from '../text/quantities';

type Buckets = Pick<EndpointStats, 'data' | 'interval'>;

const ATTEMPTS = [
  { dataKey: 'succeeded', name: 'Succeeded', color: 'var(--chart-good)' },
  { dataKey: 'failed', name: 'Failed', color: 'var(--chart-bad)' },
];
const LATENCY = [
  { dataKey: 'latency_ms.p50', name: 'Median', color: 'var(--accent)' },
  { dataKey: 'latency_ms.p95', name: '95th percentile', color: 'var(--chart-faint)' },
];
const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted)' } };
const TOOLTIP = { background: 'var(--surface)', border: '1px solid var(--line)', borderRadius: 8, fontSize: 12 };

export default function StatsCharts(buckets: Buckets): ReactNode {
  return (
    <div className="card-body charts">
      <Chart {...buckets} title="Attempts" series={ATTEMPTS} format={count}>
        {ATTEMPTS.map(({ color, ...bar }) => (
          <Bar key={bar.name} {...bar} stackId="attempts" fill={color} isAnimationActive={false} />
        ))}
      </Chart>
      <Chart {...buckets} title="Response time" series={LATENCY} format={duration}>
        {LATENCY.map(({ color, ...line }) => (
          <Line
            key={line.name}
            {...line}
            type="monotone"
            stroke={color}
            strokeWidth={2}
            dot={{ r: 1, fill: color }}
            isAnimationActive={false}
          />
        ))}
      </Chart>
    </div>
  );
}

interface ChartProps extends Buckets {
  title: string;
  series: typeof ATTEMPTS;
  format: (value: number) => string;
  children: ReactNode;
}

function Chart({ data, interval, title, series, format, children }: ChartProps): ReactNode {
  const tick = new Intl.DateTimeFormat(
    undefined,
    ['5m', '1h'].includes(interval) ? { timeStyle: 'short' } : { month: 'short', day: 'numeric' },
  );
  return (
    <figure>
      <figcaption className="row spread">
        <strong>{title}</strong>
        <span>
          {series.map(({ name, color }) => (
            <span key={name} className="legend">
              <i style={{ background: color }} />
              {name}
            </span>
          ))}
        </span>
      </figcaption>
      <ComposedChart
        className="chart"
        responsive
        width="100%"
        height={150}
        data={data}
        aria-label={title}
        margin={{ top: 6, right: 4 }}
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          {...AXIS}
          dataKey="start"
          height={22}
          minTickGap={36}
          tickFormatter={(start) => tick.format(new Date(start))}
        />
        <YAxis
          {...AXIS}
          width="auto"
          tickCount={4}
          allowDecimals={false}
          tickFormatter={(value) => format(value).replace(' ', '\u00a0')}
        />
        <Tooltip
          contentStyle={TOOLTIP}
          itemStyle={{ color: 'var(--text)', padding: 0 }}
          cursor={{ stroke: 'var(--line-strong)' }}
          labelFormatter={(start) =>
            interval === '1d' ? tick.format(new Date(String(start))) : exactTime(String(start))
          }
          formatter={(value) => format(Number(value))}
        />
        {children}
      </ComposedChart>
    </figure>
  );
}
