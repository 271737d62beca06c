interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** Runs one batch at a time. A batch is whatever arrived while the last was in flight, so nothing waits for a timer. */
export class Batcher<Item, Result = void> {
  private readonly waiting: Waiting<Item, Result>[] = [];
  private running?: Promise<void>;
  private current?: Promise<void>;

  /** `run` gives one result for each item, in order, unless there are none to give. */
  constructor(
    private readonly run: (items: Item[]) => Promise<Result[] | void>,
    private readonly maxItems = 1000,
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      this.running ??= this.drain();
    });
  }

  get isFull(): boolean {
    return this.waiting.length >= this.maxItems;
  }

  /** Resolves once less than a whole batch is waiting, for callers that must not run ahead. */
  async room(): Promise<void> {
    while (this.isFull) await this.current;
  }

  async idle(): Promise<void> {
    await this.running;
  }

  private async drain(): Promise<void> {
    // Lets the rest of the caller's loop join the first batch.
    await null;
    while (this.waiting.length > 0) await (this.current = this.runBatch(this.waiting.splice(0, this.maxItems)));
    this.running = undefined;
  }

  private async runBatch(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.run(batch.map(({ item }) => item));
      batch.forEach(({ resolve }, index) => resolve(results?.[index] as Result));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }
}
