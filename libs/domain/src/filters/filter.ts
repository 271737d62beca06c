import { ENVELOPE_FIELDS, type EnvelopeHead } from '../envelope';
import { Invalid } from '../refusals';
import { COMPARISONS } from './comparisons';
import { ExactJson } from './exact-json';
import { PatternCompiler, readPattern, type Test } from './pattern';

/** Outpost's names for the same fields. */
const ALIASES = new Map([
  ['topic', 'type'],
  ['time', 'created'],
]);
const SPARE_STEPS = 10_000;

/** What each of a filter's patterns under `data` made of one event. */
export type Findings = boolean[] | 'too_costly';

/**
 * An endpoint's filter. It judges in two steps: `data` can be slow to search, and the event's sequence is known only
 * under its feed's lock, where nothing slow may run.
 */
export class Filter {
  private readonly compiler = new PatternCompiler();
  private readonly ofData: Test[] = [];
  private readonly ofEvent: Test<boolean[]>;

  /** Throws `Invalid`, with the path of the part that is wrong. */
  constructor(readonly text: string) {
    this.ofEvent = this.compile(readPattern(text, 'filter'), 'filter');
  }

  /** The work allowed grows with the data, and is counted, not timed, so that every judge agrees. */
  search(data: ExactJson): Findings {
    const budget = { steps: SPARE_STEPS + data.text.length };
    const findings = this.ofData.map((test) => test(data, budget));
    return budget.steps <= 0 ? 'too_costly' : findings;
  }

  /** An event that was too costly to judge matches: its receiver can drop it, but could not get it back. */
  matches(head: ExactJson, findings: Findings): boolean {
    return findings === 'too_costly' || this.ofEvent(head, findings);
  }

  private compile(pattern: ExactJson, path: string): Test<boolean[]> {
    if (pattern.kind !== 'object') throw Invalid.field(path, 'must be an object, such as {"data":{"status":"paid"}}');
    this.compiler.count(path);
    const tests = Array.from(pattern.members, ([name, operand]) =>
      name.startsWith('$') && !COMPARISONS.has(name)
        ? this.compiler.logic(name, operand, `${path}.${name}`, this.compile.bind(this))
        : this.field(ALIASES.get(name) ?? name, operand, `${path}.${name}`),
    );
    return (head, findings) => tests.every((test) => test(head, findings));
  }

  private field(name: string, pattern: ExactJson, path: string): Test<boolean[]> {
    // Taking it would drop every webhook without a word.
    if (name !== 'data' && !ENVELOPE_FIELDS.includes(name)) {
      throw Invalid.field(
        path,
        `is not a field of an event; these are: ${ENVELOPE_FIELDS.join(', ')}, and data for yours`,
      );
    }
    const test = this.compiler.compile(pattern, path);
    if (name !== 'data') return (head) => test(head!.members.get(name), { steps: Infinity });
    const at = this.ofData.push(test) - 1;
    return (_, findings) => findings[at]!;
  }
}

export function exactHead(head: EnvelopeHead): ExactJson {
  return new ExactJson(JSON.stringify(head));
}
