import type { LocalSurehook } from './local-surehook';

export async function callApi<T>(surehook: LocalSurehook, method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(surehook.url + path, {
    method,
    headers: { authorization: `Bearer ${surehook.adminKey}`, ...(body && { 'content-type': 'application/json' }) },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}: ${await response.text()}`);
  return (await response.json()) as T;
}
