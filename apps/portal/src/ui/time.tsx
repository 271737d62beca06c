import { type ReactNode, useEffect, useState } from 'react';
import { exactTime, relativeTime } from '../text/quantities';

export function Time({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={at}>
      {exactTime(at)}
    </time>
  );
}

/** The present time. It ticks each second while `at` is near. */
export function useNow(at: string): number {
  const [now, setNow] = useState(Date.now);
  const tickMs = Math.abs(Date.parse(at) - now) < 120_000 ? 1000 : 30_000;
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), tickMs);
    return () => clearInterval(timer);
  }, [tickMs]);
  return now;
}

/** Such as "5 min. ago" or "in 20 sec.", kept current. */
export function RelativeTime({ at }: { at: string }): ReactNode {
  const now = useNow(at);
  return (
    <time dateTime={at} title={exactTime(at)}>
      {relativeTime(Date.parse(at), now)}
    </time>
  );
}
