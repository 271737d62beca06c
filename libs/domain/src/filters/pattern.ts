// Turns a JSON pattern into a function. docs/filters.md defines the syntax.
import { jsonValue } from '../json-text';
import { Invalid } from '../refusals';
import { COMPARISONS } from './comparisons';
import { ExactJson } from './exact-json';

export const PATTERN_LIMITS = { characters: 16_384, depth: 16, conditions: 100 };
const LOGIC = ['$or', '$and', '$not'];
/** Searching this much of a string takes about as long as one comparison. */
const CHARACTERS_A_STEP = 64;

/** The work that a match may still do. Once it is below zero, the match's result means nothing. */
export interface Budget {
  steps: number;
}

/** `value` is absent for a field that the object lacks. */
export type Test<Context = Budget> = (value: ExactJson | undefined, context: Context) => boolean;

/** Checks the limits of size. `path` names the pattern in a refusal. */
export function readPattern(text: string, path: string): ExactJson {
  const { characters, depth } = PATTERN_LIMITS;
  if (text.length > characters) throw Invalid.field(path, `must be at most ${characters} characters as JSON`);
  if (jsonValue(text).depth > depth) throw Invalid.field(path, `must be at most ${depth} levels deep`);
  return new ExactJson(text.trim());
}

/** Compiles the parts of one pattern, and counts them. */
export class PatternCompiler {
  private conditions = 0;

  compile(pattern: ExactJson, path: string): Test {
    this.count(path);
    if (pattern.isScalar) return (value, budget) => budget.steps-- > 0 && contains(value, pattern, budget);
    if (pattern.kind === 'object') return this.object(pattern, path);
    const wanted = pattern.items.map((item, at) => {
      const test = this.compile(item, `${path}.${at}`);
      return item.isScalar ? test : inSomeItem(test);
    });
    return (value, budget) => value?.kind === 'array' && wanted.every((test) => test(value, budget));
  }

  /** `$or`, `$and` or `$not`, over whatever `compile` makes of its operands. */
  logic<Context>(
    name: string,
    operand: ExactJson,
    path: string,
    compile: (pattern: ExactJson, path: string) => Test<Context>,
  ): Test<Context> {
    if (name === '$not') {
      const test = compile(operand, path);
      return (value, context) => value !== undefined && !test(value, context);
    }
    if (!LOGIC.includes(name)) throw notAnOperator(path);
    if (operand.kind !== 'array' || operand.items.length === 0) throw Invalid.field(path, 'must be a list of patterns');
    const tests = operand.items.map((item, at) => compile(item, `${path}.${at}`));
    const quantifier = name === '$or' ? 'some' : 'every';
    return (value, context) => tests[quantifier]((test) => test(value, context));
  }

  count(path: string): void {
    if (++this.conditions > PATTERN_LIMITS.conditions) {
      throw Invalid.field(
        path,
        `is past the limit of ${PATTERN_LIMITS.conditions} conditions; a list under $in counts as one`,
      );
    }
  }

  private object(pattern: ExactJson, path: string): Test {
    // Comparisons and $not judge an array as a whole. The rest must all hold for one and the same of its items.
    const [ofWhole, ofOne]: [Test[], Test[]] = [[], []];
    for (const [name, operand] of pattern.members) {
      const at = `${path}.${name}`;
      if (COMPARISONS.has(name)) ofWhole.push(this.comparison(name, operand, at));
      else if (!name.startsWith('$')) ofOne.push(field(name, this.compile(operand, at)));
      else (name === '$not' ? ofWhole : ofOne).push(this.logic(name, operand, at, this.compile.bind(this)));
    }
    if (pattern.members.size === 0) ofOne.push((value) => value?.kind === 'object');
    const inOne: Test = (value, budget) =>
      value?.kind === 'array' ? inItems(value, budget) : ofOne.every((test) => test(value, budget));
    const inItems = inSomeItem(inOne);
    const tests = ofOne.length > 0 ? [...ofWhole, inOne] : ofWhole;
    return (value, budget) => budget.steps-- > 0 && tests.every((test) => test(value, budget));
  }

  private comparison(name: string, operand: ExactJson, path: string): Test {
    const { takes, holds } = COMPARISONS.get(name)!;
    if (operand.kind === 'object' && operand.members.has('$ref')) throw notAnOperator(`${path}.$ref`);
    if (!takes[1](operand)) throw Invalid.field(path, `must be ${takes[0]}`);
    const wantsAbsence = name === '$exist' && operand.text === 'false';
    const isMembership = name === '$in' || name === '$nin';
    // A list under $in is a set, but any other operand may be gone through whole.
    const cost = isMembership ? 1 : Math.ceil(operand.text.length / 16);
    return (value, budget) => {
      if (!value) return wantsAbsence;
      const searches = isMembership && value.kind === 'string' && operand.kind === 'string';
      budget.steps -= searches ? Math.ceil(value.text.length / CHARACTERS_A_STEP) : cost;
      return budget.steps >= 0 && holds(value, operand);
    };
  }
}

function notAnOperator(path: string): Invalid {
  return Invalid.field(path, `is not an operator; these are: ${[...COMPARISONS.keys(), ...LOGIC].join(' ')}`);
}

function field(name: string, test: Test): Test {
  return (value, budget) => value?.kind === 'object' && test(value.members.get(name), budget);
}

/** Each level of arrays inside arrays is another pass over their text, so the descent has an end. */
function inSomeItem(test: Test): Test {
  return (array, budget) => {
    if (array!.depth > PATTERN_LIMITS.depth) return false;
    for (const item of array!.distinctItems) {
      if (--budget.steps < 0) return false;
      if (test(item, budget)) return true;
    }
    return false;
  };
}

function contains(value: ExactJson | undefined, scalar: ExactJson, budget: Budget): boolean {
  if (value?.kind !== 'array') return value?.equals(scalar) ?? false;
  if (value.has(scalar)) return true;
  return (
    value.hasArrays && inSomeItem((item) => item!.kind === 'array' && contains(item, scalar, budget))(value, budget)
  );
}

/** For the operator's own patterns, which are given all the time that they need. */
export function compilePattern(text: string, path: string): (json: string) => boolean {
  const test = new PatternCompiler().compile(readPattern(text, path), path);
  return (json) => test(new ExactJson(json.trim()), { steps: Infinity });
}
