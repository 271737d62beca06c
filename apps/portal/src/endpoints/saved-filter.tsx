import type { ReactNode } from 'react';
import type { Endpoint } from '../api/types';
import { Body } from '../ui/code';
import { Loaded } from '../ui/states';
import { useFieldText } from './filter-text';

export function SavedFilter({ endpoint }: { endpoint: Endpoint }): ReactNode {
  return <Loaded query={useFieldText(endpoint, 'filter')}>{(text) => <Body text={text} exact />}</Loaded>;
}
