import { deliveryId, type DeliveryKey, parseDeliveryId } from './delivery-id';

/** One request of a delivery. `attempt` counts within the run; one that is made again after a crash has a later start. */
export interface AttemptKey extends DeliveryKey {
  started_at: Date;
  run: number;
  attempt: number;
}

const digits = (value: number, length: number): string => value.toString(36).padStart(length, '0');

/** Reversible, like a delivery's id, so that the log needs no index of them. */
export function attemptId(key: AttemptKey): string {
  const { started_at, run, attempt } = key;
  return `att_${deliveryId(key).slice(4)}${digits(started_at.getTime(), 9)}${digits(run, 4)}${digits(attempt, 4)}`;
}

export function parseAttemptId(id: string): AttemptKey | undefined {
  const [, delivery, ...numbers] = /^att_(.{16})([0-9a-z]{9})([0-9a-z]{4})([0-9a-z]{4})$/.exec(id) ?? [];
  const key = parseDeliveryId(`dlv_${delivery}`);
  const [startedMs, run, attempt] = numbers.map((text) => parseInt(text, 36)) as [number, number, number];
  return key && { ...key, started_at: new Date(startedMs), run, attempt };
}
