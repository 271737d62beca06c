import type { Page } from '#surehook/http';
import { Readable } from 'node:stream';
import { ActivityEntry } from './activity.schemas';

const COLUMNS = ActivityEntry.keyof().options;

/** A spreadsheet runs a cell that begins with one of these as a formula, even if it is quoted. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

function csvCell(value: ActivityEntry[keyof ActivityEntry]): string {
  if (value === null) return '';
  const text = typeof value === 'string' ? value : value instanceof Date ? value.toISOString() : JSON.stringify(value);
  return `"${FORMULA.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

const line = (cells: string[]): string => `${cells.join(',')}\r\n`;

/** Reads a page at a time, as fast as the client takes them. The first is read at once, so that it can be refused. */
export async function activityCsv(read: (cursor?: string) => Promise<Page<ActivityEntry>>): Promise<Readable> {
  let page = await read();
  async function* lines(): AsyncGenerator<string> {
    yield line(COLUMNS);
    for (;;) {
      for (const entry of page.data) yield line(COLUMNS.map((column) => csvCell(entry[column])));
      if (page.next_cursor === null) return;
      page = await read(page.next_cursor);
    }
  }
  return Readable.from(lines(), { objectMode: false });
}
