import type { ReactNode } from 'react';
import type { Endpoint } from '../../api/types';
import { Banner } from '../../ui/banner';
import { Time } from '../../ui/time';

/** As long before the end as the owner is mailed. */
const WARNING_MS = 30 * 24 * 3_600_000;

interface Certificate {
  name: string;
  subject: string | null;
  expiresAt: string;
}

function certificatesOf({ tls }: Endpoint): Certificate[] {
  return [
    ...(tls?.expires_at ? [{ name: 'Client certificate', subject: tls.subject, expiresAt: tls.expires_at }] : []),
    ...(tls?.ca_expires_at ? [{ name: 'CA certificate', subject: tls.ca_subject, expiresAt: tls.ca_expires_at }] : []),
  ];
}

/** For the list of the endpoint's settings. */
export function certificateProperties(endpoint: Endpoint): Record<string, ReactNode> {
  return Object.fromEntries(
    certificatesOf(endpoint).map(({ name, subject, expiresAt }) => [
      name,
      <>
        {subject}
        <div className="muted">
          Valid until <Time at={expiresAt} />
        </div>
      </>,
    ]),
  );
}

export function ExpiryBanners({ endpoint }: { endpoint: Endpoint }): ReactNode {
  return certificatesOf(endpoint).map(({ name, expiresAt }) => {
    const leftMs = Date.parse(expiresAt) - Date.now();
    if (leftMs > WARNING_MS) return null;
    return (
      <Banner
        key={name}
        tone={leftMs > 0 ? 'warn' : 'bad'}
        title={`${name} ${leftMs > 0 ? 'expires soon' : 'has expired'}`}
      >
        It is valid until <Time at={expiresAt} />. Replace it under Edit, Advanced, Certificates.
      </Banner>
    );
  });
}
