import { useSyncExternalStore } from 'react';

/** A string that outlives a reload. With no storage, which a browser may refuse a frame, it lasts as long as the page. */
export class Remembered {
  private readonly listeners = new Set<() => void>();
  private readonly storage?: Storage;
  private value: string | null = null;

  constructor(
    area: 'localStorage' | 'sessionStorage' | undefined,
    private readonly name: string,
  ) {
    try {
      this.storage = area && window[area];
      this.value = this.storage?.getItem(name) ?? null;
    } catch {
      this.storage = undefined;
    }
  }

  readonly get = (): string | null => this.value;

  readonly set = (value: string | null): void => {
    this.value = value;
    if (value === null) this.storage?.removeItem(this.name);
    else this.storage?.setItem(this.name, value);
    for (const listener of this.listeners) listener();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useRemembered(remembered: Remembered): string | null {
  return useSyncExternalStore(remembered.subscribe, remembered.get);
}
