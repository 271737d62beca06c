import type { ServiceName } from '#surehook/domain';
import { WITH_ROUTES } from '#surehook/runtime';

/** What one of the processes behind a port does. */
export interface Part {
  services: ServiceName[];
  /** Whether it takes requests. Those that do all have the same routes, since a connection may go to any of them. */
  listens: boolean;
  /** Whether it runs its services' upkeep loops. Each service has one process that does. */
  ownsUpkeep: boolean;
}

/** From this many processes on, the relay's share of the work fills most of a core, and it cannot be divided. */
const RELAY_APART_FROM = 6;

/**
 * Divides `services` among `count` processes. Delivery costs as much as all the others together, so it gets half of the
 * processes, and the odd one. Copies of everything would instead split each commit's group, and so make more commits.
 */
export function planProcesses(services: ServiceName[], count: number): Part[] {
  const others = services.filter((name) => name !== 'delivery');
  const routed = others.filter((name) => WITH_ROUTES.includes(name));
  const unrouted = others.filter((name) => !routed.includes(name));
  // A second relay would only stand by, and one that dies is restarted anyway.
  const copied = routed.length > 0 ? routed : unrouted.filter((name) => name !== 'relay');
  if (count === 1) return [{ services, listens: true, ownsUpkeep: true }];

  const forOthers = services.includes('delivery') ? Math.floor(count / 2) : count;
  const groups: ServiceName[][] = [];
  if (count >= RELAY_APART_FROM && routed.length > 0 && unrouted.includes('relay')) groups.push(routed, unrouted);
  else if (others.length > 0) groups.push(others);
  while (copied.length > 0 && groups.length < forOthers) groups.push(copied);
  while (services.includes('delivery') && groups.length < count) groups.push(['delivery']);

  return groups.map((group, index) => ({
    services: group,
    listens: routed.every((name) => group.includes(name)),
    ownsUpkeep: !groups.slice(0, index).some((earlier) => earlier.includes(group[0]!)),
  }));
}
