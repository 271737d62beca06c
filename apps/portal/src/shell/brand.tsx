import { Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import { settings } from '../settings';

export function Brand(): ReactNode {
  return (
    <div className="brand">
      <span className="brand-mark">
        <Webhook />
      </span>
      <div>
        <strong>{settings.name}</strong>
        <span className="small muted">Webhooks</span>
      </div>
    </div>
  );
}
