export interface Outgoing {
  tenant: string;
  type: string;
  /** JSON text. */
  data: string;
  id?: string;
  subject?: string;
}

/** One of the ways into Surehook. Resolves once the events are acknowledged. */
export type Input = (events: Outgoing[]) => Promise<void>;

export function eventJson({ tenant, type, id, subject, data }: Outgoing): string {
  return `${JSON.stringify({ tenant_id: tenant, type, id, subject }).slice(0, -1)},"data":${data}}`;
}
