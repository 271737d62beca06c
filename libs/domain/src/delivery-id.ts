/** An event that is owed to an endpoint: the endpoint's internal number and the event's place in its tenant's feed. */
export interface DeliveryKey {
  endpoint: number;
  sequence: number;
}

const MAX_ENDPOINT = 2 ** 31 - 1;

/** Reversible, so that a delivery that was never tried has an id without having a row. */
export function deliveryId({ endpoint, sequence }: DeliveryKey): string {
  return `dlv_${endpoint.toString(36).padStart(6, '0')}${sequence.toString(36).padStart(10, '0')}`;
}

export function parseDeliveryId(id: string): DeliveryKey | undefined {
  if (!/^dlv_[0-9a-z]{16}$/.test(id)) return undefined;
  const key = { endpoint: parseInt(id.slice(4, 10), 36), sequence: parseInt(id.slice(10), 36) };
  return key.endpoint <= MAX_ENDPOINT ? key : undefined;
}
