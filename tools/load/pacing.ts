import { setTimeout as delay } from 'node:timers/promises';

/** Closed loop: `clients` callers share `total` calls, each making the next as soon as its last is answered. */
export async function flood(total: number, clients: number, call: (index: number) => Promise<unknown>): Promise<void> {
  let made = 0;
  const client = async (): Promise<void> => {
    while (made < total) await call(made++);
  };
  await Promise.all(Array.from({ length: clients }, client));
}

/** Open loop: calls keep to the timetable whatever became of earlier ones, and are told when they were due. */
export async function paced(
  total: number,
  perSecond: number,
  call: (dueAt: number) => Promise<unknown>,
): Promise<void> {
  const unanswered = new Set<Promise<unknown>>();
  const failures: unknown[] = [];
  const began = performance.now();
  for (let index = 0; index < total && failures.length === 0; index++) {
    const dueAt = began + (index / perSecond) * 1000;
    // A timer may fire a fraction of a millisecond early.
    while (dueAt > performance.now()) await delay(dueAt - performance.now());
    const answer: Promise<unknown> = call(dueAt)
      .catch((error) => failures.push(error))
      .then(() => unanswered.delete(answer));
    unanswered.add(answer);
  }
  await Promise.all(unanswered);
  if (failures.length > 0) throw failures[0];
}
