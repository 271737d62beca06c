import { OperatorError, pause } from '#surehook/runtime';
import { z } from 'zod';
import { printable } from '../output';

const PAGE_SIZE = 250;
const TIMEOUT_MS = 60_000;
const TRIES = 5;
/** A request that is told to wait for longer than this, in all, ends the import. */
const PATIENCE_MS = 15 * 60_000;

const Page = z.object({
  data: z.array(z.looseObject({})),
  done: z.boolean(),
  iterator: z.string().nullish(),
});

type Query = Record<string, string | number | boolean>;
type Answer = { status: number; text: string; retryAfter: string | null };

/** Svix would not give one thing. The import goes on with the others. */
export class SvixRefusal extends Error {
  constructor(
    readonly status: number,
    readonly text: string,
    path: string,
  ) {
    super(`Svix answered ${status} to GET ${path}: ${text.slice(0, 200)}`);
  }
}

/** A tag for a path, which escapes the ids in it. */
export function path(parts: TemplateStringsArray, ...ids: string[]): string {
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

/** `Retry-After` holds seconds or a date. Without it, the wait doubles with each try. */
export function waitAfter(tries: number, retryAfter: string | null, now: number): number {
  const asked = /^\d+(\.\d+)?$/.test(retryAfter ?? '') ? Number(retryAfter) * 1000 : Date.parse(retryAfter ?? '') - now;
  return asked > 0 ? asked : Math.min(250 * 2 ** (tries - 1), 30_000);
}

/** Reads from Svix, and never writes to it. */
export class SvixApi {
  private readonly url: string;
  /** A 429 holds back every request until then, not only the one that got it. */
  private quietUntil = 0;

  constructor(
    url: string,
    private readonly token: string,
  ) {
    this.url = url.replace(/(\/api\/v1)?\/*$/, '');
  }

  async get<Result>(path: string, query?: Query): Promise<Result> {
    const text = await this.text(path, query);
    try {
      return JSON.parse(text);
    } catch {
      throw this.notSvix(path);
    }
  }

  async *list<Item>(path: string, query: Query = {}): AsyncGenerator<Item> {
    for (let iterator: string | undefined; ;) {
      const page = Page.safeParse(await this.get(path, { ...query, limit: PAGE_SIZE, ...(iterator && { iterator }) }));
      if (!page.success) throw this.notSvix(path);
      yield* page.data.data as Item[];
      if (page.data.done) return;
      const next = page.data.iterator;
      if (!next || next === iterator) throw new OperatorError(`Svix's list ${path} has more, but does not move on`);
      iterator = next;
    }
  }

  async all<Item>(path: string, query?: Query): Promise<Item[]> {
    const items: Item[] = [];
    for await (const item of this.list<Item>(path, query)) items.push(item);
    return items;
  }

  async text(path: string, query: Query = {}): Promise<string> {
    const giveUpAt = Date.now() + PATIENCE_MS;
    for (let [tries, failures] = [1, 0]; ; tries++) {
      while (this.quietUntil > Date.now()) await pause(this.quietUntil - Date.now());
      const answer = await this.request(path, query);
      if (!(answer instanceof Error) && answer.status < 300) return answer.text;

      const waitMs = waitAfter(tries, answer instanceof Error ? null : answer.retryAfter, Date.now());
      const mayWait = Date.now() + waitMs < giveUpAt;
      if (!(answer instanceof Error) && answer.status === 429) {
        if (!mayWait)
          throw new OperatorError('Svix keeps answering 429. Run the import again later; it goes on from here');
        this.quietUntil = Math.max(this.quietUntil, Date.now() + waitMs);
      } else if (mayPass(answer) && mayWait && ++failures < TRIES) await pause(waitMs);
      else throw this.errorOf(answer, path);
    }
  }

  private async request(path: string, query: Query): Promise<Answer | Error> {
    const search = new URLSearchParams(
      Object.entries(query).map(([name, value]): [string, string] => [name, String(value)]),
    );
    try {
      const response = await fetch(`${this.url}/api/v1${path}${search.size > 0 ? `?${search}` : ''}`, {
        headers: { authorization: `Bearer ${this.token}` },
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      return { status: response.status, text: await response.text(), retryAfter: response.headers.get('retry-after') };
    } catch (error) {
      const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      return new Error(cause.message || cause.code);
    }
  }

  private errorOf(answer: Answer | Error, path: string): Error {
    if (answer instanceof Error) return new OperatorError(`Cannot reach Svix at ${this.url}: ${answer.message}`);
    const refusal = new SvixRefusal(answer.status, answer.text, path);
    if (answer.status < 400)
      return new OperatorError(`${this.url} redirects. Give --from the address that it leads to`);
    return answer.status === 401 ? new OperatorError(`The token was refused. ${printable(refusal.message)}`) : refusal;
  }

  private notSvix(path: string): Error {
    return new OperatorError(`${this.url} answered GET /api/v1${path}, but not in the form of Svix's API`);
  }
}

/** Whether the same request may succeed in a moment. */
const mayPass = (answer: Answer | Error): boolean =>
  answer instanceof Error || (answer.status >= 500 && answer.status !== 501);
