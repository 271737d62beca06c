import { Ban, Check, Pause, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Endpoint } from '../api/types';
import { Badge, type Look } from '../ui/badge';

const LOOKS = {
  enabled: { tone: 'good', icon: Check, label: 'Enabled' },
  failing: { tone: 'warn', icon: TriangleAlert, label: 'Failing' },
  paused: { tone: 'neutral', icon: Pause, label: 'Paused' },
  disabled: { tone: 'bad', icon: Ban, label: 'Disabled' },
} satisfies Record<string, Look>;

export function conditionOf({ status, health }: Endpoint): keyof typeof LOOKS {
  return status === 'enabled' && health.failing_since ? 'failing' : status;
}

export function EndpointStatus({ endpoint }: { endpoint: Endpoint }): ReactNode {
  return <Badge {...LOOKS[conditionOf(endpoint)]} />;
}
