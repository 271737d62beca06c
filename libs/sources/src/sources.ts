import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { z } from 'zod';
import { OperatorError, readTextFile, readVariable, type Settings } from '#surehook/runtime';
import { outboxSource } from './outbox-source';
import { topicSource } from './topic-source';
import { typedWheres } from './where';

/** A topic with no `name` goes by its `topic`. */
function distinctNames(sources: { name?: string; topic?: string }[], context: z.RefinementCtx): void {
  const seen = new Set<string | undefined>();
  for (const [index, { name, topic }] of sources.entries()) {
    const [field, cure] = name ? ['name', ''] : ['topic', '; if that is meant, give each a `name`'];
    if (seen.has(name ?? topic)) {
      context.addIssue({ code: 'custom', path: [index, field], message: `is listed twice${cure}` });
    }
    seen.add(name ?? topic);
  }
}

const LIST = 'expected a list, each item starting with a dash';

export const sourcesSchema = z.strictObject(
  {
    outboxes: z.array(outboxSource, LIST).superRefine(distinctNames).default([]),
    topics: z.array(topicSource, LIST).superRefine(distinctNames).default([]),
  },
  'expected `outboxes:` or `topics:`',
);

export type Sources = z.output<typeof sourcesSchema>;

interface Fault {
  /** In characters from the start of the file. */
  at: number;
  message: string;
}

/** The file that `SUREHOOK_SOURCES` names; no sources without one. */
export function loadSources(settings: Settings): Sources {
  const path = settings.env.SUREHOOK_SOURCES;
  return path ? parseSources(readTextFile(path), path, process.env) : { outboxes: [], topics: [] };
}

/** Its outboxes alone, for a process that need not be given the topics' secrets. */
export function loadOutboxes({ env: { SUREHOOK_SOURCES: path } }: Settings): Sources['outboxes'] {
  return path ? parseSources(readTextFile(path), path, process.env, { skipTopics: true }).outboxes : [];
}

export function parseSources(yaml: string, path: string, env: NodeJS.ProcessEnv, { skipTopics = false } = {}): Sources {
  const lineCounter = new LineCounter();
  // YAML ends a line at a lone CR too. The parser does not, and would take all after a comment for more of it.
  const document = parseDocument(yaml.replace(/\r\n?/g, '\n'), { lineCounter, merge: true, prettyErrors: false });
  const refuse = (faults: Fault[]): void => {
    const lines = faults.map(({ at, message }) => `${path} line ${lineCounter.linePos(at).line}: ${message}`);
    if (lines.length > 0) throw new OperatorError(`Bad sources:\n  ${lines.join('\n  ')}`);
  };
  refuse(document.errors.slice(0, 1).map(({ pos, message }) => ({ at: pos[0], message })));
  const skipped = skipTopics ? document.get('topics', true) : undefined;
  const [from, to] = isNode(skipped) ? skipped.range! : [0, 0];
  refuse(resolveScalars(document, env).filter(({ at }) => at < from || at >= to));
  // A key with nothing after it counts as absent.
  const file = document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
  if (skipped) delete file.topics;
  if (Array.isArray(file.topics)) {
    for (const [at, where] of typedWheres(document).entries()) if (where) file.topics[at].where = where;
  }
  const parsed = sourcesSchema.safeParse(file);
  refuse(parsed.error?.issues.flatMap((issue) => faultsOf(issue, document)) ?? []);
  return parsed.data!;
}

/** Makes every value text as it was typed (tenant `007` is not 7), then fills in variables, which so cannot add YAML. */
function resolveScalars(document: Document, env: NodeJS.ProcessEnv): Fault[] {
  const faults: Fault[] = [];
  visit(document, {
    Alias(_, node) {
      if (!node.resolve(document)) faults.push({ at: node.range![0], message: `no anchor is named ${node.source}` });
    },
    Scalar(role, node) {
      if (role === 'key' || node.value === null) return;
      node.value = node.source!.replace(/\$\{(\w+)(?::-([^}]*))?\}/g, (_, name: string, fallback?: string) => {
        const value = readVariable(env, name) ?? fallback;
        if (value === undefined) faults.push({ at: node.range![0], message: `the variable ${name} is not set` });
        return value ?? '';
      });
    },
  });
  return faults;
}

function faultsOf(issue: z.core.$ZodIssue, document: Document): Fault[] {
  const found =
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({ path: [...issue.path, key], message: 'is not a known field' }))
      : [issue];
  return found.map(({ path, message }) => ({
    at: positionOf(path, document),
    message: path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
  }));
}

/** Of the key at the end of `path`, or of the nearest thing around it that is in the file. */
function positionOf(path: PropertyKey[], document: Document): number {
  if (path.length === 0) return 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const key = isMap(parent) && parent.items.find((pair) => isScalar(pair.key) && pair.key.value === path.at(-1))?.key;
  const node = key || document.getIn(path, true);
  return isNode(node) ? node.range![0] : positionOf(path.slice(0, -1), document);
}
