import type { ReactNode } from 'react';
import type { Attempt } from '../api/types';
import { duration } from '../text/quantities';
import { Badge } from '../ui/badge';
import { Body } from '../ui/code';

export function AttemptOutcome({ attempt: { status_code, error, duration_ms } }: { attempt: Attempt }): ReactNode {
  // A broker's answer has no status.
  const label = status_code ? `HTTP ${status_code}` : error ? 'Failed' : 'Delivered';
  return (
    <span className="row">
      <Badge tone={error ? 'bad' : 'good'} label={label} />
      <span className="small muted">{duration(duration_ms)}</span>
    </span>
  );
}

export function AttemptAnswer({
  attempt: { error, response_body, response_truncated },
}: {
  attempt: Attempt;
}): ReactNode {
  return (
    <>
      {error && <p>{error}</p>}
      {response_body && (
        <div className="inset">
          <Body text={response_body} />
        </div>
      )}
      {response_truncated && <p className="small muted">The answer was longer. Only its first 4 KiB are kept.</p>}
    </>
  );
}
