import { jsonItems, jsonMembers, jsonString } from '../json-text';

export type Kind = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';
const KINDS: Record<string, Kind> = {
  '{': 'object',
  '[': 'array',
  '"': 'string',
  t: 'boolean',
  f: 'boolean',
  n: 'null',
};

/** A number as 0.DIGITS times ten to the power of `magnitude`, so that equal numbers are spelled alike. */
interface Decimal {
  sign: number;
  digits: string;
  magnitude: number;
}

function decimalOf(text: string): Decimal {
  const [, minus, whole, fraction = '', exponent = '0'] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(text)!;
  const [, zeros, digits] = /^(0*)([1-9](?:\d*[1-9])?)?/.exec(whole + fraction)!;
  if (!digits) return { sign: 0, digits: '', magnitude: 0 };
  return { sign: minus ? -1 : 1, digits, magnitude: whole!.length - zeros!.length + Number(exponent) };
}

const order = <T>(one: T, other: T): number => Number(one > other) - Number(one < other);

/** A JSON value whose numbers keep every digit. It reads only the parts that are asked for, and each of them once. */
export class ExactJson {
  readonly kind: Kind;
  private read: {
    members?: Map<string, ExactJson>;
    items?: ExactJson[];
    distinct?: ExactJson[];
    scalars?: Set<string>;
    hasArrays?: boolean;
    string?: string;
    decimal?: Decimal;
    key?: string;
  } = {};

  /** `text` is valid JSON with no space around it. */
  constructor(
    readonly text: string,
    readonly depth = 0,
  ) {
    this.kind = KINDS[text[0]!] ?? 'number';
  }

  get isScalar(): boolean {
    return this.kind !== 'object' && this.kind !== 'array';
  }

  get members(): Map<string, ExactJson> {
    if (this.read.members) return this.read.members;
    const members = new Map<string, ExactJson>();
    jsonMembers(this.text).forEach(({ text }, name) => members.set(name, new ExactJson(text, this.depth + 1)));
    return (this.read.members = members);
  }

  get items(): ExactJson[] {
    if (this.read.items) return this.read.items;
    const byText = new Map<string, ExactJson>();
    this.read.items = jsonItems(this.text).map(({ text }) => {
      if (!byText.has(text)) byText.set(text, new ExactJson(text, this.depth + 1));
      return byText.get(text)!;
    });
    return this.read.items;
  }

  /** Its items without the repeats, of which an array can hold half a million. */
  get distinctItems(): ExactJson[] {
    return (this.read.distinct ??= [...new Set(this.items)]);
  }

  get hasArrays(): boolean {
    return (this.read.hasArrays ??= this.distinctItems.some(({ kind }) => kind === 'array'));
  }

  get string(): string {
    return (this.read.string ??= jsonString(this.text));
  }

  /** Whether this array has that scalar among its items. */
  has(scalar: ExactJson): boolean {
    this.read.scalars ??= new Set(this.distinctItems.filter((item) => item.isScalar).map((item) => item.key));
    return this.read.scalars.has(scalar.key);
  }

  /** An object's members may be in any order. It looks at no more values than `other` has. */
  equals(other: ExactJson): boolean {
    if (this.kind !== other.kind) return false;
    if (this.isScalar) return this.key === other.key;
    if (this.kind === 'array') {
      return this.items.length === other.items.length && this.items.every((item, at) => item.equals(other.items[at]!));
    }
    const { members } = this;
    return (
      members.size === other.members.size && [...other.members].every(([name, its]) => members.get(name)?.equals(its))
    );
  }

  /** -1, 0 or 1, for two numbers or two strings. */
  compare(other: ExactJson): number {
    if (this.kind === 'string') return order(this.string, other.string);
    // Rounding keeps the order, so only numbers that round alike need their digits compared.
    const roughly = order(Number(this.text), Number(other.text));
    if (roughly !== 0) return roughly;
    const [ours, theirs] = [this.decimal, other.decimal];
    if (ours.sign !== theirs.sign) return order(ours.sign, theirs.sign);
    return ours.sign * (order(ours.magnitude, theirs.magnitude) || order(ours.digits, theirs.digits));
  }

  private get decimal(): Decimal {
    return (this.read.decimal ??= decimalOf(this.text));
  }

  /** The same for equal scalars, however they are spelled. */
  private get key(): string {
    if (this.kind === 'string') return (this.read.key ??= `"${this.string}`);
    if (this.kind !== 'number') return this.text;
    const { sign, digits, magnitude } = this.decimal;
    return (this.read.key ??= `${sign} ${digits} ${magnitude}`);
  }
}
