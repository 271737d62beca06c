import { OperatorError, pause } from '#surehook/runtime';

/** A list of texts in which a condition that does not hold stands as `false`. */
type Texts = (string | false | undefined)[];

export interface Findings {
  /** What was found, fault or not. */
  summary?: string;
  /** What stops Surehook, or lets it lose events. Each names its cure. */
  faults?: Texts;
  /** What may cause trouble later. */
  warnings?: Texts;
}

export interface Check {
  name: string;
  summary?: string;
  faults: string[];
  warnings: string[];
}

const PATIENCE_MS = 20_000;

const present = (texts: Texts = []): string[] => texts.filter((text) => typeof text === 'string');

/** `cure` follows a silence, and the message of whatever `look` throws, unless that is ours and so has its own. */
export async function check(name: string, cure: string, look: () => Findings | Promise<Findings>): Promise<Check> {
  const failure = (cause: string): Findings => ({ faults: [`${cause}: ${cure}`] });
  const { summary, faults, warnings } = await Promise.race([
    (async () => look())().catch((error: NodeJS.ErrnoException): Findings =>
      error instanceof OperatorError ? { faults: [error.message] } : failure(error.message || String(error.code)),
    ),
    pause(PATIENCE_MS).then(() => failure(`No answer in ${PATIENCE_MS / 1000} s`)),
  ]);
  return { name, summary, faults: present(faults), warnings: present(warnings) };
}
