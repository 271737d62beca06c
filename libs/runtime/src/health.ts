import { Injectable } from './nest-decorators';
import { Setback } from './setbacks';

/** Says why a part cannot make progress, or nothing when it can. */
export type HealthCheck = () => string | undefined | Promise<string | undefined>;

/** What `/readyz` asks. */
@Injectable()
export class Health {
  private readonly checks = new Map<string, HealthCheck>([['stuck', () => Setback.lasting().join('; ') || undefined]]);

  watch(part: string, check: HealthCheck): void {
    this.checks.set(part, check);
  }

  async faults(): Promise<Record<string, string>> {
    const results = await Promise.all([...this.checks].map(async ([part, check]) => [part, await check()] as const));
    return Object.fromEntries(results.filter((result): result is [string, string] => result[1] !== undefined));
  }
}
