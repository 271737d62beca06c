import { compilePattern, type FieldError, Invalid } from '#surehook/domain';
import { type Document, type Scalar, visit } from 'yaml';
import { z } from 'zod';

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

/** Takes a pattern whose scalars are JSON text, as `typedWheres` gives it, and gives the whole as JSON text. */
export const where = z
  .record(z.string(), z.unknown(), 'expected a pattern, such as { visibility: public }')
  .transform((pattern, context) => {
    const text = joined(pattern);
    try {
      compilePattern(text, 'where');
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      for (const { path, message } of error.extra.errors as FieldError[]) {
        context.addIssue({ code: 'custom', path: path.split('.').slice(1), message });
      }
    }
    return text;
  });

function joined(part: unknown): string {
  if (part === null || typeof part !== 'object') return String(part);
  if (Array.isArray(part)) return `[${part.map(joined)}]`;
  return `{${Object.entries(part).map(([name, value]) => `${JSON.stringify(name)}:${joined(value)}`)}}`;
}

/**
 * Each topic's `where`, with every scalar as JSON text. The rest of the file is all text, but a pattern must tell 1 from
 * "1", and keep every digit. It takes a document whose variables are filled in, and leaves it changed.
 */
export function typedWheres(document: Document): unknown[] {
  visit(document, {
    Scalar(role, node) {
      if (role !== 'key' && node.value !== null) node.value = jsonOf(node);
      else if (typeof node.value === 'number') node.value = node.source;
    },
  });
  return document.toJS().topics.map((topic: { where?: unknown } | null) => topic?.where);
}

function jsonOf({ value, type, tag }: Scalar): string {
  const text = String(value);
  if (type !== 'PLAIN' || tag?.endsWith(':str')) return JSON.stringify(text);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase();
  const number = text.replace(/^(-?)\./, (_, sign) => `${sign}0.`);
  return JSON_NUMBER.test(number) ? number : JSON.stringify(text);
}
