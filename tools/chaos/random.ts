import { createHash } from 'node:crypto';

/** Seeded choices. Each stream has its own name, so that timing elsewhere cannot shift what it draws. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string) {}

  /** In [low, high). */
  between(low: number, high: number): number {
    const fraction = createHash('sha256').update(`${this.seed}/${this.draws++}`).digest().readUInt32BE() / 2 ** 32;
    return low + Math.floor(fraction * (high - low));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length)]!;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length), 1)[0]!);
  }
}
