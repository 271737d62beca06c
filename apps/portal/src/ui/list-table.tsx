import type { ReactNode } from 'react';
import type { List } from '../api/use-list';
import { Button } from './button';
import { Loaded } from './states';
import { Table, type TableProps } from './table';

interface ListTableProps<Row> extends Omit<TableProps<Row>, 'rows'> {
  list: List<Row>;
  empty: ReactNode;
}

export function ListTable<Row>({ list, empty, ...table }: ListTableProps<Row>): ReactNode {
  return (
    <>
      <Loaded query={list}>{(rows) => (rows.length === 0 ? empty : <Table rows={rows} {...table} />)}</Loaded>
      {list.hasNextPage && (
        <div className="card-footer">
          <Button variant="quiet" busy={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}
