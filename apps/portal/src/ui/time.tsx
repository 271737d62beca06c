import { type ReactNode, useEffect, useState } from 'react';
import { exactTime, relativeTime } from '../text/quantities';

export function Time({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={at}>
      {exactTime(at)}
    </time>
  );
}

/** Such as "5 min. ago" or "in 20 sec.", kept current. */
export function RelativeTime({ at }: { at: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  const time = Date.parse(at);
  const tickMs = Math.abs(time - now) < 120_000 ? 1000 : 30_000;
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), tickMs);
    return () => clearInterval(timer);
  }, [tickMs]);
  return (
    <time dateTime={at} title={exactTime(at)}>
      {relativeTime(time, now)}
    </time>
  );
}
