import { ExactJson, Filter, type Findings, subscribes } from '#surehook/domain';
import { TimeSlice } from '#surehook/runtime';
import { LRUCache } from 'lru-cache';
import { Counter } from 'prom-client';
import type { Candidate, Subscriber } from './number-events';

/** Searched, data takes many times its size in memory. So a tenant's events that are longer than this take turns. */
const LARGE_DATA = 64 * 1024;

const tooCostly = new Counter({
  name: 'surehook_filters_too_costly_total',
  help: 'Times that a filter ran out of steps on an event, and so let it pass',
});

const filters = new LRUCache<string, Filter>({
  maxSize: 2 ** 21,
  sizeCalculation: ({ text }) => text.length + 100,
  memoMethod: (text) => new Filter(text),
});

/** The end of each tenant's line of large events. */
const lines = new Map<string, Promise<unknown>>();

type RoutesOf = (tenantId: string) => Subscriber[] | undefined;

/** What one filter found in a submission's events, by their places. Equal findings are one object, to save memory. */
interface Column {
  filter: Filter;
  findings: Findings[];
  distinct: Map<string, Findings>;
}

/** Searches a submission's data for its tenants' filters. That can be slow, so it is done while no feed is locked. */
export class FilterSearch {
  /** By the filter's text, so that what was found outlasts a change to the tenant's other endpoints. */
  private readonly columns = new Map<string, Column>();

  constructor(private readonly candidates: Candidate[]) {}

  /** Whether these routes ask for nothing that has yet to be searched. */
  covers(routesOf: RoutesOf): boolean {
    return this.candidates.every((_, at) => !routesOf(this.tenantAt(at))?.some((route) => this.lacks(route, at)));
  }

  async run(routesOf: RoutesOf): Promise<void> {
    const slice = new TimeSlice();
    for (const [at, { input }] of this.candidates.entries()) {
      const search = (): Promise<void> => this.searchEvent(at, routesOf(input.tenantId) ?? [], slice);
      await (input.data.length > LARGE_DATA ? inTurn(input.tenantId, search) : search());
    }
  }

  /** Only for the filters of routes that it covers. */
  passes(at: number, filter: string, head: ExactJson): boolean {
    const column = this.columns.get(filter)!;
    return column.filter.matches(head, column.findings[at]!);
  }

  private tenantAt(at: number): string {
    return this.candidates[at]!.input.tenantId;
  }

  private lacks(route: Subscriber, at: number): boolean {
    if (!route.filter || this.columns.get(route.filter)?.findings[at]) return false;
    const { input, apiVersion: api_version } = this.candidates[at]!;
    return (
      input.testEndpoint === undefined && subscribes(route, { type: input.type, api_version, channels: input.channels })
    );
  }

  private async searchEvent(at: number, routes: Subscriber[], slice: TimeSlice): Promise<void> {
    const data = new ExactJson(this.candidates[at]!.input.data.trim());
    for (const route of routes) {
      if (!this.lacks(route, at)) continue;
      if (slice.isOver) await slice.next();
      const { filter, findings, distinct } = this.columnOf(route.filter!);
      const found = filter.search(data);
      if (found === 'too_costly') tooCostly.inc();
      const key = String(found);
      if (!distinct.has(key)) distinct.set(key, found);
      findings[at] = distinct.get(key)!;
    }
  }

  private columnOf(text: string): Column {
    if (!this.columns.has(text))
      this.columns.set(text, { filter: filters.memo(text), findings: [], distinct: new Map() });
    return this.columns.get(text)!;
  }
}

async function inTurn(tenantId: string, work: () => Promise<void>): Promise<void> {
  const turn = Promise.resolve(lines.get(tenantId)).then(work, work);
  lines.set(tenantId, turn);
  try {
    await turn;
  } finally {
    if (lines.get(tenantId) === turn) lines.delete(tenantId);
  }
}
