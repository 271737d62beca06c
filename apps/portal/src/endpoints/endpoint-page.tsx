import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { api } from '../api/client';
import { useEndpoint } from '../api/queries';
import type { Endpoint } from '../api/types';
import { useList } from '../api/use-list';
import { DeliveryTable } from '../deliveries/delivery-table';
import { ReaderCard } from '../pull/reader-card';
import { ReaderKeysCard } from '../pull/reader-keys-card';
import { ReplayButton } from '../replays/replay-button';
import { RunningReplays } from '../replays/replay-progress';
import { useSession } from '../shell/session';
import { Tags } from '../ui/badge';
import { Card, Properties } from '../ui/card';
import { Source } from '../ui/code';
import { Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { Time } from '../ui/time';
import { destinationText } from './destinations/address-fields';
import { EndpointActions } from './endpoint-actions';
import { EndpointBanner } from './endpoint-banner';
import { PAYLOADS } from './endpoint-form';
import { shortUrl } from './endpoint-name';
import { EndpointStatus } from './endpoint-status';
import { certificateProperties, ExpiryBanners } from './identity/certificates';
import { SavedMetadata } from './metadata-dialog';
import { ORDERINGS } from './ordering-field';
import { SavedFilter } from './saved-filter';
import { SecretCard } from './secret-card';
import { StatsCard } from './stats-card';

export function EndpointPage(): ReactNode {
  const { mayWrite, mayRecover } = useSession();
  const query = useEndpoint(useParams().id!);
  const endpoint = query.data;
  const isPulled = endpoint?.destination === 'pull';
  const Actions = mayWrite ? EndpointActions : ReplayButton;
  return (
    <Page
      title={endpoint ? shortUrl(endpoint.url) : 'Endpoint'}
      badge={endpoint && <EndpointStatus endpoint={endpoint} />}
      summary={endpoint?.description}
      back={{ to: '/endpoints', label: 'Endpoints' }}
      actions={endpoint && (isPulled ? mayWrite : mayRecover) && <Actions endpoint={endpoint} />}
    >
      <Loaded query={query}>
        {(endpoint) => (
          <>
            <EndpointBanner endpoint={endpoint} />
            <ExpiryBanners endpoint={endpoint} />
            <RunningReplays endpointId={endpoint.id} />
            {isPulled ? <ReaderCard endpoint={endpoint} /> : <StatsCard endpoint={endpoint} />}
            <LatestDeliveries endpoint={endpoint} />
            <div className="columns">
              <Settings endpoint={endpoint} />
              {mayWrite && isPulled && <ReaderKeysCard endpointId={endpoint.id} />}
              {mayWrite && !isPulled && <SecretCard endpoint={endpoint} />}
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function LatestDeliveries({ endpoint: { id, tenant_id, destination } }: { endpoint: Endpoint }): ReactNode {
  const { isOperator } = useSession();
  const list = useList(
    ['latest-deliveries', id],
    (paging) => api.GET('/v1/deliveries', { params: { query: { ...paging, endpoint_id: id } } }),
    { limit: 5 },
  );
  const filters = new URLSearchParams({ endpoint: id, ...(isOperator && { tenant: tenant_id }) });
  const links = (
    <span className="row">
      {destination !== 'pull' && (
        <>
          <Link to={`/endpoints/${id}/attempts`}>Every attempt</Link>
          <span aria-hidden>·</span>
        </>
      )}
      <Link to={`/deliveries?${filters}`}>Search and filter</Link>
    </span>
  );
  return (
    <Card title="Latest deliveries" actions={links}>
      <DeliveryTable list={list} ofOneEndpoint />
    </Card>
  );
}

function Settings({ endpoint }: { endpoint: Endpoint }): ReactNode {
  const { isOperator, mayWrite } = useSession();
  const isSentTo = endpoint.destination !== 'pull';
  const { event_types, api_versions, header_names, rate_limit } = endpoint;
  return (
    <Card title="Settings">
      <div className="card-body">
        <Properties
          of={{
            Id: <code>{endpoint.id}</code>,
            'Your own id': endpoint.uid && <code>{endpoint.uid}</code>,
            Tenant: isOperator && endpoint.tenant_id,
            Destination: destinationText(endpoint),
            Events: event_types ? (
              <Tags names={event_types} />
            ) : endpoint.filter || endpoint.channels ? (
              'All types'
            ) : (
              'All events'
            ),
            'API versions': api_versions && <Tags names={api_versions} />,
            Channels: endpoint.channels && <Tags names={endpoint.channels} />,
            Filter: endpoint.filter !== null && <SavedFilter endpoint={endpoint} />,
            Body: PAYLOADS[endpoint.payload],
            Transformation: endpoint.transformation !== null && (
              <details>
                <summary>Show the code</summary>
                <Source text={endpoint.transformation} />
              </details>
            ),
            Batches: endpoint.batch && `Up to ${endpoint.batch.max_events} events, within ${endpoint.batch.max_wait}`,
            Authentication:
              endpoint.auth?.type === 'oauth2'
                ? 'OAuth2 client credentials'
                : endpoint.has_credentials && 'User and password, from the URL',
            ...certificateProperties(endpoint),
            // Those who may write have it in a card of its own.
            'Public key': !mayWrite && endpoint.public_key && <code>{endpoint.public_key}</code>,
            'Extra headers': header_names.length > 0 && <Tags names={header_names} />,
            'Svix headers': endpoint.header_prefix === 'svix' && 'Sent too',
            'Legacy signature': endpoint.legacy_signature?.header,
            Order: endpoint.ordering !== 'none' && ORDERINGS[endpoint.ordering],
            Timeout: endpoint.timeout,
            Limits: isSentTo && `${endpoint.max_concurrency} at once${rate_limit ? `, ${rate_limit} a second` : ''}`,
            'Alert e-mails': isSentTo && (endpoint.notify_emails.join(', ') || 'None'),
            Metadata: Object.keys(endpoint.metadata ?? {}).length > 0 && <SavedMetadata endpoint={endpoint} />,
            Added: <Time at={endpoint.created_at} />,
          }}
        />
      </div>
    </Card>
  );
}
