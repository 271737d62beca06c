import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useSearchParams } from 'react-router';
import { currentPlace } from '../shell/address';
import { Options } from './field';

const TYPING_PAUSE_MS = 300;

/** Filters live in the address, so that a view can be shared, reloaded and gone back to. */
export function useFilter(name: string): [string | undefined, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string): void {
    // Read afresh: another filter may have changed while this one waited for a pause in typing.
    const next = new URLSearchParams(currentPlace().location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  }
  return [params.get(name) || undefined, set];
}

export function SelectFilter({
  name,
  label,
  of,
  className,
}: {
  name: string;
  label: string;
  of: Record<string, string>;
  className?: string;
}): ReactNode {
  const [value = '', set] = useFilter(name);
  return (
    <select className={className} aria-label={label} value={value} onChange={(event) => set(event.target.value)}>
      <Options of={value in of ? of : { ...of, [value]: value }} />
    </select>
  );
}

export function TextFilter({
  name,
  label,
  suggestions,
}: {
  name: string;
  label: string;
  suggestions?: string[];
}): ReactNode {
  const [value = '', set] = useFilter(name);
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  useEffect(() => {
    if (document.activeElement !== input.current) input.current!.value = value;
  }, [value]);

  function typed(text: string): void {
    clearTimeout(timer.current);
    const { pathname } = currentPlace().location;
    const isStillHere = (): boolean => currentPlace().location.pathname === pathname;
    // A click may have started the next page by then, and setting the filter would take the reader back.
    timer.current = window.setTimeout(() => isStillHere() && set(text.trim()), TYPING_PAUSE_MS);
  }

  return (
    <div>
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        autoCapitalize="none"
        list={suggestions && `${name}-suggestions`}
        onChange={(event) => typed(event.target.value)}
      />
      {suggestions && <Suggestions id={`${name}-suggestions`} of={suggestions} />}
    </div>
  );
}

export function SearchFilter({ label }: { label: string }): ReactNode {
  return (
    <div className="search">
      <Search />
      <TextFilter name="search" label={label} />
    </div>
  );
}

export function Suggestions({ id, of }: { id: string; of: string[] }): ReactNode {
  return (
    <datalist id={id}>
      {of.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}
