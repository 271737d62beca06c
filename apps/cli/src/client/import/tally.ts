import { SurehookError } from '#surehook/sdk';
import { printable, Table } from '../output';
import { SvixRefusal } from './svix-api';

const KINDS = ['event_types', 'applications', 'endpoints', 'messages'] as const;
const OUTCOMES = ['created', 'updated', 'unchanged', 'failed'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Something of Svix's, by its id there. */
export interface Thing {
  kind: (typeof KINDS)[number];
  id: string;
  application?: string;
}

export type Note = (message: string) => void;

/** Whether an error concerns one thing. Any other, such as a server that is down, ends the import. */
export function isAboutOne(error: unknown): error is Error {
  return (
    error instanceof SvixRefusal || (error instanceof SurehookError && [400, 404, 409, 413].includes(error.status!))
  );
}

/** What an import has done, and what it could not carry. */
export class Tally {
  readonly counts = Object.fromEntries(
    KINDS.map((kind) => [kind, { created: 0, updated: 0, unchanged: 0, failed: 0 }]),
  ) as Record<Thing['kind'], Record<Outcome, number>>;
  readonly problems: (Thing & { failed: boolean; message: string })[] = [];

  get hasFailures(): boolean {
    return this.problems.some(({ failed }) => failed);
  }

  /** Counts what `copy` does with one thing, and gives that. */
  async record(thing: Thing, copy: (note: Note) => Promise<Outcome>): Promise<Outcome> {
    const notes: string[] = [];
    const outcome = await copy((message) => notes.push(message)).catch((error: unknown): Outcome => {
      if (!isAboutOne(error)) throw error;
      notes.splice(0, notes.length, error.message);
      return 'failed';
    });
    this.counts[thing.kind][outcome]++;
    for (const message of notes) this.note(thing, message, outcome === 'failed');
    return outcome;
  }

  note(thing: Thing, message: string, failed = false): void {
    this.problems.push({ ...thing, failed, message });
  }

  render(withMessages: boolean): string {
    const table = new Table(['', ...OUTCOMES.map((outcome) => outcome.toUpperCase())]);
    const rows = KINDS.filter((kind) => withMessages || kind !== 'messages').map((kind) => [
      kind.replace('_', ' '),
      ...OUTCOMES.map((outcome) => this.counts[kind][outcome]),
    ]);
    const section = (title: string, wanted: boolean): string => {
      const lines = this.problems
        .filter(({ failed }) => failed === wanted)
        .map(
          ({ application, id, message }) =>
            `  ${printable(`${application ? `${application}/` : ''}${id}: ${message}`)}\n`,
        );
      return lines.length > 0 ? `${title}\n${lines.sort().join('')}\n` : '';
    };
    return `${section('Not imported:', true)}${section('Not as in Svix:', false)}${table.render(rows)}`.trimEnd();
  }
}
