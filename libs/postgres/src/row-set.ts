/** The column types that can hold a value. A `time` is a `Date` or milliseconds since 1970, and a `timestamptz` in SQL. */
type ColumnType<Value> = Value extends number
  ? 'int' | 'bigint' | 'float8' | 'time'
  : Value extends string
    ? 'text' | 'json text'
    : Value extends boolean
      ? 'bool'
      : Value extends Date
        ? 'time'
        : Value extends Buffer
          ? 'bytea'
          : Value extends number[]
            ? 'int[]'
            : Value extends string[]
              ? 'text[]'
              : never;

/** A batch of rows as one statement takes it: an array parameter for each column. */
export interface RowSet<Row> {
  /** The columns' names, with commas between. */
  names: string;
  /** The number of the first parameter that it leaves free. */
  next: number;
  /** The rows as an item of `FROM`. Beside its columns each has `place`, which counts them from 1. */
  as(alias: string): string;
  /** One column as an array. */
  array(name: keyof Row): string;
  /** A column of the row whose `key` column equals `value`, for a statement that must not become a join. */
  lookUp(name: keyof Row, key: keyof Row, value: string): string;
  values(rows: readonly Row[]): unknown[];
}

interface Transport {
  /** The SQL array that a parameter stands for. */
  array(parameter: string): string;
  /** Turns an item of that array into the column's type, where they differ. */
  read?(item: string): string;
  write(values: unknown[]): unknown;
}

// The driver would quote and escape each number.
const asLiteral = (values: unknown[]): string => `{${values.map((value) => value ?? 'NULL').join()}}`;
const textListLiteral = (list: unknown): string | null =>
  Array.isArray(list) ? `{${list.map((text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`)}}` : null;
const plain = (type: string, write: Transport['write'] = (values) => values): Transport => ({
  array: (parameter) => `${parameter}::${type}[]`,
  write,
});

/** A control character, which JSON text never holds. */
const SEPARATOR = 0x1e;

const TRANSPORTS: Record<ColumnType<number | string | boolean | Buffer | number[] | string[]>, Transport> = {
  int: plain('int', asLiteral),
  bigint: plain('bigint', asLiteral),
  float8: plain('float8', asLiteral),
  // A flag that is left out is false.
  bool: plain('bool', (values) => asLiteral(values.map(Boolean))),
  text: plain('text'),
  bytea: plain('bytea'),
  time: {
    ...plain('float8', (values) => asLiteral(values.map((time) => time?.valueOf()))),
    read: (item) => `to_timestamp(${item} / 1000)`,
  },
  // `unnest` would flatten an array of arrays.
  'int[]': { ...plain('text', (values) => values.map((list) => `{${list}}`)), read: (item) => `${item}::int[]` },
  'text[]': { ...plain('text', (values) => values.map(textListLiteral)), read: (item) => `${item}::text[]` },
  // As one string: in an array, every quote would be escaped.
  'json text': {
    array: (parameter) => `string_to_array(${parameter}, chr(${SEPARATOR}))`,
    write: (values) => values.join(String.fromCharCode(SEPARATOR)),
  },
};

/** Declares each column once, for both the statement's text and its values. Its parameters start at `first`. */
export function rowSet<Row>(types: { [Name in keyof Row]?: ColumnType<Row[Name]> }, first = 1): RowSet<Row> {
  const columns = Object.entries(types).map(([name, type]) => ({
    name: name as keyof Row & string,
    ...TRANSPORTS[type as keyof typeof TRANSPORTS],
  }));
  const names = columns.map(({ name }) => name).join(', ');
  const arrayOf = (name: keyof Row): string => {
    const at = columns.findIndex((column) => column.name === name);
    return columns[at]!.array(`$${first + at}`);
  };
  const arrays = columns.map(({ name }) => arrayOf(name)).join(', ');
  const selected = columns.map(({ name, read }) => (read ? `${read(name)} AS ${name}` : name)).join(', ');
  return {
    names,
    next: first + columns.length,
    as: (alias) => `(SELECT ${selected}, place FROM unnest(${arrays}) WITH ORDINALITY sent (${names}, place)) ${alias}`,
    array: arrayOf,
    lookUp(name, key, value) {
      const item = `(${arrayOf(name)})[array_position(${arrayOf(key)}, ${value})]`;
      return columns.find((column) => column.name === name)!.read?.(item) ?? item;
    },
    values: (rows) => columns.map(({ name, write }) => write(rows.map((row) => row[name]))),
  };
}
