import { ArrowDownToLine, Ban, Check, Clock, ExternalLink, type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attempt, Delivery } from '../api/types';
import { settings } from '../settings';
import { useSession } from '../shell/session';
import { relativeTime } from '../text/quantities';
import type { Tone } from '../ui/badge';
import { Time, useNow } from '../ui/time';
import { AttemptAnswer, AttemptOutcome } from './attempt';
import { DEAD_BECAUSE, WAITING_ON } from './delivery-status';

/** The delivery's story, latest first. `url` is the endpoint's now; an attempt that went elsewhere says where. */
export function Timeline({
  delivery,
  attempts,
  url,
}: {
  delivery: Delivery;
  attempts: Attempt[];
  url?: string;
}): ReactNode {
  const { isOperator } = useSession();
  return (
    <ol className="timeline" aria-label="Timeline">
      <Present delivery={delivery} />
      {attempts.toReversed().map((attempt) => (
        <Step
          key={`${attempt.number} ${attempt.started_at}`}
          icon={attempt.error ? X : Check}
          tone={attempt.error ? 'bad' : 'good'}
          title={`Attempt ${attempt.number}${attempt.run > 1 ? ', replayed' : ''}`}
          outcome={<AttemptOutcome attempt={attempt} />}
          at={attempt.started_at}
        >
          <AttemptAnswer attempt={attempt} />
          {attempt.url !== url && <p className="small muted">Sent to {attempt.url}</p>}
          {isOperator && <Trace id={attempt.trace_id} />}
        </Step>
      ))}
      <Step icon={ArrowDownToLine} tone="neutral" title="Event accepted" at={delivery.accepted_at} />
    </ol>
  );
}

/** Where a delivery stands that its last attempt does not explain. */
function Present({
  delivery: { status, reason, waiting_on, next_attempt_at, test, attempt_count },
}: {
  delivery: Delivery;
}): ReactNode {
  // Only a pull endpoint's delivery succeeds with no attempt.
  if (status === 'succeeded')
    return attempt_count === 0 && <Step icon={Check} tone="good" title="Fetched by the reader" />;
  if (status === 'cancelled') return <Step icon={Ban} tone="neutral" title="Cancelled" />;
  if (status === 'dead') {
    return (
      <Step icon={Ban} tone="bad" title="Given up">
        <p className="muted">{test ? 'A test is tried once' : DEAD_BECAUSE[reason!]}. A replay sends it again.</p>
      </Step>
    );
  }
  return (
    <Step icon={Clock} tone="warn" title={WAITING_ON[waiting_on ?? 'worker']}>
      {next_attempt_at && waiting_on !== 'paused' && <NextAttempt at={next_attempt_at} />}
    </Step>
  );
}

/** Once the time has passed, the delivery waits on something else, and no time can be promised. */
function NextAttempt({ at }: { at: string }): ReactNode {
  const now = useNow(at);
  return (
    Date.parse(at) > now && (
      <p className="muted">
        The next attempt is due {relativeTime(Date.parse(at), now)} (<Time at={at} />
        ).
      </p>
    )
  );
}

interface StepProps {
  icon: LucideIcon;
  tone: Tone;
  title: string;
  outcome?: ReactNode;
  at?: string;
  children?: ReactNode;
}

function Step({ icon: Icon, tone, title, outcome, at, children }: StepProps): ReactNode {
  return (
    <li data-tone={tone}>
      <Icon />
      <div className="stack tight">
        <div className="row spread">
          <div className="row">
            <h3>{title}</h3>
            {outcome}
          </div>
          <span className="small muted">{at && <Time at={at} />}</span>
        </div>
        {children}
      </div>
    </li>
  );
}

function Trace({ id }: { id: string }): ReactNode {
  if (!settings.traceUrl) return <p className="small muted">Trace {id}</p>;
  return (
    <a className="row small" href={settings.traceUrl.replaceAll('{trace_id}', id)} target="_blank" rel="noreferrer">
      View the trace <ExternalLink />
    </a>
  );
}
