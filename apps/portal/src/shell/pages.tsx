import {
  BookOpen,
  Building,
  Cable,
  FileX,
  History,
  Inbox,
  KeyRound,
  type LucideIcon,
  Scale,
  Send,
  ShieldCheck,
  SignpostBig,
  Webhook,
} from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { Navigate, Route, Routes } from 'react-router';
import { ActivityPage } from '../activity/activity-page';
import { CatalogPage } from '../catalog/catalog-page';
import { DeliveriesPage } from '../deliveries/deliveries-page';
import { DeliveryPage } from '../deliveries/delivery-page';
import { AttemptsPage } from '../endpoints/attempts-page';
import { EndpointPage } from '../endpoints/endpoint-page';
import { EndpointsPage } from '../endpoints/endpoints-page';
import { KeysPage } from '../keys/keys-page';
import { AuditPage } from '../operator/audit-page';
import { RejectedInputsPage } from '../operator/rejected-inputs-page';
import { SourcesPage } from '../operator/sources-page';
import { TenantsPage } from '../operator/tenants-page';
import { DeadLettersPage } from '../replays/dead-letters-page';
import { Page } from '../ui/page';
import { Notice } from '../ui/states';
import { VerifyPage } from '../verify/verify-page';
import { useSession } from './session';

export interface Section {
  path: string;
  label: string;
  icon: LucideIcon;
  page: ComponentType;
  /** The link in a mailed notice may not read it. */
  closedToNotices?: true;
}

export const TENANT_SECTIONS: Section[] = [
  { path: '/endpoints', label: 'Endpoints', icon: Webhook, page: EndpointsPage },
  { path: '/deliveries', label: 'Deliveries', icon: Send, page: DeliveriesPage },
  { path: '/dead-letters', label: 'Dead letters', icon: Inbox, page: DeadLettersPage },
  { path: '/activity', label: 'Activity', icon: History, page: ActivityPage, closedToNotices: true },
  { path: '/event-types', label: 'Event catalog', icon: BookOpen, page: CatalogPage },
  { path: '/verify', label: 'Verify webhooks', icon: ShieldCheck, page: VerifyPage },
];

export const OPERATOR_SECTIONS: Section[] = [
  { path: '/tenants', label: 'Tenants', icon: Building, page: TenantsPage },
  { path: '/sources', label: 'Sources', icon: Cable, page: SourcesPage },
  { path: '/rejected-inputs', label: 'Rejected inputs', icon: FileX, page: RejectedInputsPage },
  { path: '/audit', label: 'Audit', icon: Scale, page: AuditPage },
];

export const ADMIN_SECTIONS: Section[] = [{ path: '/keys', label: 'Keys', icon: KeyRound, page: KeysPage }];

export function Pages(): ReactNode {
  const { isAdmin, isOperator } = useSession();
  return (
    <Routes>
      <Route index element={<Navigate to={isOperator ? '/tenants' : '/endpoints'} replace />} />
      {[...TENANT_SECTIONS, ...(isOperator ? OPERATOR_SECTIONS : []), ...(isAdmin ? ADMIN_SECTIONS : [])].map(
        ({ path, page }) => (
          <Route key={path} path={path} Component={page} />
        ),
      )}
      <Route path="/endpoints/:id" Component={EndpointPage} />
      <Route path="/endpoints/:id/attempts" Component={AttemptsPage} />
      <Route path="/deliveries/:id" Component={DeliveryPage} />
      <Route path="*" Component={UnknownPage} />
    </Routes>
  );
}

function UnknownPage(): ReactNode {
  return (
    <Page title="Page not found">
      <Notice icon={SignpostBig} title="There is no page at this address">
        Choose one from the menu.
      </Notice>
    </Page>
  );
}
