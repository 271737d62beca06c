import { type ReactNode, useState } from 'react';
import { useEventTypeNames } from '../api/queries';
import { readList, writeList } from '../text/comma-list';
import { Field } from '../ui/field';
import { Suggestions } from '../ui/filters';

const takes = (pattern: string, type: string): boolean =>
  pattern.endsWith('*') ? type.startsWith(pattern.slice(0, -1)) : type === pattern;

/** A type that the catalog lacks is allowed, since the catalog is optional, but it is more often a slip. */
export function EventTypesField({ types }: { types: string[] }): ReactNode {
  const catalog = useEventTypeNames();
  const [typed, setTyped] = useState(types);
  const unknown = typed.filter((pattern) => catalog.length > 0 && !catalog.some((type) => takes(pattern, type)));
  const hint = (
    <>
      Separate them with commas, and put quotes around one that has a comma. A pattern such as invoice.* takes a whole
      group.{' '}
      {unknown.length > 0 && (
        <strong className="toned" data-tone="warn">
          Not in the catalog: {writeList(unknown)}. Check the spelling.
        </strong>
      )}
    </>
  );
  return (
    <>
      <Field label="Event types" hint={hint}>
        <input
          name="event_types"
          defaultValue={writeList(types)}
          onChange={(event) => setTyped(readList(event.target.value))}
          placeholder="All events"
          list="event-types"
          autoComplete="off"
        />
      </Field>
      <Suggestions id="event-types" of={catalog} />
    </>
  );
}
