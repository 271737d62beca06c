import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api, byId } from '../api/client';
import { NO_REFRESH } from '../api/refresh';
import type { Endpoint } from '../api/types';
import { memberText } from '../text/json-text';

// A filter, like metadata, stays text from the editor to the API and back, since parsing it would round its long numbers.

/** Empty if the endpoint has none. */
export function useFieldText({ id, updated_at }: Endpoint, field: 'filter' | 'metadata'): UseQueryResult<string> {
  return useQuery({
    queryKey: ['field-text', field, id, updated_at],
    queryFn: async () => {
      const endpoint = await answer(api.GET('/v1/endpoints/{id}', { ...byId(id), parseAs: 'text' }));
      return memberText(endpoint, field)!.replace(/^null$/, '');
    },
    staleTime: Infinity,
    ...NO_REFRESH,
  });
}

export function filterJson(typed: string): string {
  return typed.trim() || 'null';
}

/** Why it cannot even be put into a request. The API judges the rest. */
export function filterFault(typed: string): string | undefined {
  try {
    JSON.parse(filterJson(typed));
    return undefined;
  } catch (error) {
    return `is not valid JSON: ${(error as Error).message}`;
  }
}
