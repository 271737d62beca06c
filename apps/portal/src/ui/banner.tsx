import { CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './badge';

const ICONS = { good: CircleCheck, warn: TriangleAlert, bad: TriangleAlert, accent: Info, neutral: Info };

interface BannerProps {
  tone: Tone;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Banner({ tone, title, action, children }: BannerProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="banner" data-tone={tone}>
      <div className="banner-text">
        <Icon />
        <div>
          <strong>{title}</strong>
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}

/** Why an action failed, if it did. */
export function Refusal({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <div role="alert">
        <Banner tone="bad" title="That did not work">
          {error.message}
        </Banner>
      </div>
    )
  );
}
