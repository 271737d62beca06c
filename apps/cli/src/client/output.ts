import { JsonText, writeJson } from '#surehook/domain';
import { once } from 'node:events';
import type { ApiOptions } from './options';

type Cell = string | number | null | undefined;

/** Other people's text must not move the cursor or retitle the window. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Waits for a slow reader, so that a long listing takes little memory, and ends quietly under `| head`. */
export async function write(text: string): Promise<void> {
  if (process.stdout.listenerCount('error') === 0) {
    process.stdout.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
      process.exit();
    });
  }
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Takes its rows in turns; a column grows when a later row needs it. */
export class Table {
  private widths?: number[];

  constructor(private readonly heading: string[]) {}

  render(rows: Cell[][]): string {
    if (rows.length === 0) return '';
    const lines = [...(this.widths ? [] : [this.heading]), ...rows].map((row) =>
      row.map((cell) => printable(String(cell ?? '-'))),
    );
    const widths = (this.widths = this.heading.map((_, at) =>
      lines.reduce((widest, line) => Math.max(widest, line[at]!.length), this.widths?.[at] ?? 0),
    ));
    const pad = (line: string[]): string => line.map((cell, at) => cell.padEnd(widths[at]!)).join('  ');
    return lines.map((line) => `${pad(line).trimEnd()}\n`).join('');
  }
}

/** One line for each field that has a value. */
export function fields(record: object): string {
  const shown = Object.entries(record)
    .flatMap(([name, value]): [string, unknown][] =>
      value?.constructor === Object
        ? Object.entries(value).map(([inner, part]) => [`${name}.${inner}`, part])
        : [[name, value]],
    )
    .map(([name, value]) => ({
      name,
      text: value instanceof JsonText ? value.text.replace(/[\t\r\n]\s*/g, '') : [value].flat().join(', '),
    }))
    .filter(({ text }) => text !== '');
  const width = Math.max(...shown.map(({ name }) => name.length));
  return shown.map(({ name, text }) => `${name.padEnd(width)}  ${printable(text)}`).join('\n');
}

export function report({ json }: ApiOptions, answer: object, forPeople = fields(answer)): void {
  console.log(json ? writeJson(answer, 2) : forPeople);
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? one : many}`;
}

/** On stderr: a bar on a terminal, and elsewhere a line every few seconds. */
export class Progress {
  private shownAt = Date.now();

  constructor(private readonly label: string) {}

  show(done: number, total: number): void {
    const text = `${this.label} ${done}/${total}`;
    if (process.stderr.isTTY) {
      const filled = Math.min(30, Math.round((30 * done) / (total || 1)));
      process.stderr.write(`\r${'█'.repeat(filled).padEnd(30, '░')} ${text}\x1b[K`);
    } else if (Date.now() - this.shownAt >= 5000) {
      this.shownAt = Date.now();
      console.error(text);
    }
  }

  end(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
