interface PortalSettings {
  name: string;
  color: string;
  hasSignOn: boolean;
  traceUrl?: string;
  signatureHeader: string;
  /** Of the events that name none. */
  apiVersion: string;
}

/** What the operator configured, as the server wrote it into the page. */
export const settings: PortalSettings = JSON.parse(
  document.querySelector<HTMLMetaElement>('meta[name="portal-settings"]')!.content,
);

export const portalUrl = new URL(document.baseURI);
export const apiUrl = new URL('..', portalUrl).href;

export const isFramed = window !== window.top;
