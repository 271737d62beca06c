import { type ReactNode, useMemo } from 'react';
import { indentJson, isJson } from '../text/json-text';

const JSON_TOKENS = /(?<key>"(?:[^"\\]|\\.)*"(?=\s*:))|(?<string>"(?:[^"\\]|\\.)*")|(?<literal>[\w.+-]+)/g;
const SOURCE_TOKENS =
  /(?<comment>(?:\/\/|#) .*)|(?<string>"[^"\n]*"|'[^'\n]*')|(?<literal>\b\d+\b)|(?<keyword>\b(?:import|from|const|function|func|def|return|if|unless|for|require|package|class|static|final|new|throws|end|using|var|foreach|export)\b)/g;

/** Above this, a span for each token would make the page slow. */
const MAX_COLORED_LENGTH = 50_000;

function color(text: string, tokens: RegExp): ReactNode[] {
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { 0: token, index, groups } of text.matchAll(tokens)) {
    const kind = Object.keys(groups!).find((name) => groups![name] !== undefined);
    parts.push(
      text.slice(end, index),
      <span key={index} className={`token-${kind}`}>
        {token}
      </span>,
    );
    end = index + token.length;
  }
  return [...parts, text.slice(end)];
}

/** A payload or a receiver's answer: always text, and laid out if it is JSON. */
export function Body({ text, exact = false }: { text: string; exact?: boolean }): ReactNode {
  const content = useMemo(() => {
    const shown = exact ? text : indentJson(text);
    return shown.length <= MAX_COLORED_LENGTH && isJson(text) ? color(shown, JSON_TOKENS) : shown;
  }, [text, exact]);
  return (
    <pre className="wrapped" tabIndex={0}>
      {content}
    </pre>
  );
}

export function Source({ text }: { text: string }): ReactNode {
  return <pre tabIndex={0}>{color(text, SOURCE_TOKENS)}</pre>;
}
