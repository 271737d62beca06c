import { ChartColumn } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { type Range, RANGES, useStats } from '../api/queries';
import type { Endpoint } from '../api/types';
import { count, duration, percent } from '../text/quantities';
import { Card, Figures } from '../ui/card';
import { Segments } from '../ui/segments';
import { Loaded, Loading, Notice } from '../ui/states';

// The chart library is half of the portal's code, and one page uses it.
const StatsCharts = lazy(() => import('./stats-charts'));

export function StatsCard({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const [range, setRange] = useState<Range>('24 hours');
  const stats = useStats(endpoint, range);
  const ranges = <Segments label="Period" choices={Object.keys(RANGES) as Range[]} value={range} onChange={setRange} />;
  return (
    <Card title="Stats" actions={ranges}>
      <Loaded query={stats}>
        {({ total: { attempts, failed, success_rate, latency_ms }, data, interval }) =>
          attempts === 0 ? (
            <Notice icon={ChartColumn} title="No attempts in this period">
              Success rate and response time appear here once events are sent.
            </Notice>
          ) : (
            <>
              <div className="card-body">
                <Figures
                  of={{
                    'Success rate': percent(success_rate!),
                    Attempts: count(attempts),
                    Failed: count(failed),
                    Backlog: count(endpoint.health.backlog),
                    'Median response': latency_ms ? duration(latency_ms.p50) : '–',
                    '95th percentile': latency_ms ? duration(latency_ms.p95) : '–',
                  }}
                />
              </div>
              <Suspense fallback={<Loading />}>
                <StatsCharts data={data} interval={interval} />
              </Suspense>
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
