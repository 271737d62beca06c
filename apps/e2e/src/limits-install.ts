import { ApiClient, startSurehook, uniqueName } from '#surehook/testing';

export const MIB = 2 ** 20;
export const heap = (megabytes) => ({ NODE_OPTIONS: `--max-old-space-size=${megabytes}` });

export let surehook, api;

/** For the tests of one file: the API alone, on a small heap. */
export function useLimitsInstall() {
  beforeAll(async () => {
    surehook = await startSurehook({ services: ['control ingest history'], env: heap(256) });
    api = new ApiClient(surehook.processes[0].url, surehook.adminKey);
  });
  afterAll(() => surehook.stop());
}

export const event = (fields = {}) => ({ tenant_id: 'acme', type: 'a.b', data: 1, ...fields });
export const withData = (data) => `{"tenant_id":"acme","type":"a.b","data":${data}}`;
export const repeated = (item, count) => `[${new Array(count).fill(item)}]`;
export const endpoint = (fields) => ({ tenant_id: uniqueName(), url: 'http://127.0.0.1:1/', ...fields });
export const numbered = (count, make) => Array.from({ length: count }, (_, n) => make(n));
export const pairs = (count) => Object.fromEntries(numbered(count, (n) => [`x-${n}`, 'v']));
