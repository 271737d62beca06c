import { randomUUID } from 'node:crypto';

/** JSON that `writeJson` writes as it stands, so that its numbers keep every digit. */
export class JsonText {
  constructor(readonly text: string) {}

  /** For any other writer. */
  toJSON(): unknown {
    return JSON.parse(this.text);
  }
}

/** `JSON.stringify`, for a value that may hold `JsonText`. */
export function writeJson(value: unknown, indent?: number): string {
  // Random, so that no string in the value can pass for it.
  const mark = randomUUID();
  const texts: string[] = [];
  function markText(this: Record<string, unknown>, name: string, plain: unknown): unknown {
    const given = this[name];
    if (!(given instanceof JsonText)) return plain;
    texts.push(given.text);
    return mark;
  }
  return JSON.stringify(value, markText, indent).replaceAll(`"${mark}"`, () => texts.shift()!);
}
