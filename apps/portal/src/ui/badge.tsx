import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'good' | 'warn' | 'bad' | 'accent' | 'neutral';

export interface Look {
  tone: Tone;
  icon?: LucideIcon;
  label: string;
}

export function Badge({ tone, icon: Icon, label }: Look): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon />}
      {label}
    </span>
  );
}

export function Tags({ names }: { names: string[] }): ReactNode {
  return (
    <span className="tags">
      {names.map((name) => (
        <span key={name} className="tag">
          {name}
        </span>
      ))}
    </span>
  );
}
