import type { ReactNode } from 'react';
import { settings } from '../settings';
import { Body } from '../ui/code';
import { exampleEvent } from './example-event';

interface EventShapeProps {
  type: string;
  part: 'Example' | 'Schema';
  /** That part of the catalog's entry, as JSON. */
  text: string;
}

/** The catalog describes `data` alone, but a receiver is written against the whole event. */
export function EventShape({ type, part, text }: EventShapeProps): ReactNode {
  const isAbsent = text === 'null';
  if (part === 'Schema') {
    if (isAbsent) return <p className="card-body muted">This type has no schema.</p>;
    return (
      <>
        <Body text={text} />
        <p className="card-body small muted">
          It describes the event’s <code>data</code>. The example shows the fields around that.
        </p>
      </>
    );
  }
  return (
    <>
      <Body text={exampleEvent(type, isAbsent ? '{}' : text, settings.apiVersion)} />
      <p className="card-body small muted">
        {isAbsent && 'This type has no example, so its data is shown empty. '}
        An event may also have a <code>subject</code> and a <code>subject_version</code>. An endpoint can be set to get
        it without <code>data</code>, or to get <code>data</code> alone.
      </p>
    </>
  );
}
