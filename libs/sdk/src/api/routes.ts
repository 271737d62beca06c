import type { paths } from './schema';
import { SurehookError } from './surehook-error';

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

/** The paths that take this method. */
export type Path<M extends Method> = { [P in keyof paths]: M extends keyof paths[P] ? P : never }[keyof paths];

type Operation<M extends Method, P extends keyof paths> = paths[P][M & keyof paths[P]];
type Json<Part> = Part extends { content: { 'application/json': infer Value } } ? Value : undefined;

type BodyOf<Op> = Op extends { requestBody: infer Part }
  ? { body: Json<Part> }
  : 'requestBody' extends keyof Op
    ? { body?: Json<Op['requestBody']> }
    : unknown;

type ParametersOf<Op> = Op extends { parameters: infer Given } ? Omit<Given, 'header'> : unknown;

/** `path`, `query` and `body`, as far as the route has them. */
export type Input<M extends Method, P extends keyof paths> = ParametersOf<Operation<M, P>> &
  BodyOf<Operation<M, P>> & { headers?: Record<string, string>; signal?: AbortSignal };

/** The input may be left out where nothing in it is required. */
export type InputArguments<M extends Method, P extends keyof paths> =
  object extends Input<M, P> ? [input?: Input<M, P>] : [input: Input<M, P>];

export type Answer<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { responses: infer All } ? Json<All[Exclude<keyof All, 'default'>]> : never;

export type ListPath = { [P in Path<'get'>]: Answer<'get', P> extends { has_more: boolean } ? P : never }[Path<'get'>];

export type Item<P extends keyof paths> = Answer<'get', P> extends { data: (infer One)[] } ? One : never;

export function fillPath(template: string, values: Record<string, string> = {}): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name] ?? '';
    // A URL has no way to spell these, and the request would go to another route.
    if (/^\.{0,2}$/.test(value)) {
      const detail = `${JSON.stringify(value)} cannot be the ${name} in ${template}`;
      throw new SurehookError(null, { code: 'invalid_request', detail });
    }
    return encodeURIComponent(value);
  });
}
