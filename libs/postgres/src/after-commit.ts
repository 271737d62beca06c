const waiting = new WeakMap<object, (() => void)[]>();

/** Takes the `sql` or TypeORM's `manager` of an open transaction. If that is rolled back, `action` never runs. */
export function afterCommit(transaction: object, action: () => void): void {
  waiting.set(transaction, [...(waiting.get(transaction) ?? []), action]);
}

export function hasCommitted(transaction: object): void {
  const actions = waiting.get(transaction);
  if (!actions) return;
  waiting.delete(transaction);
  for (const action of actions) action();
}
