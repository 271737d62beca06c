import type { ReactNode } from 'react';
import type { Endpoint } from '../api/types';
import { Body } from '../ui/code';
import { Loaded } from '../ui/states';
import { useFilterText } from './filter-text';

export function SavedFilter({ endpoint }: { endpoint: Endpoint }): ReactNode {
  return <Loaded query={useFilterText(endpoint)}>{(text) => <Body text={text} exact />}</Loaded>;
}
