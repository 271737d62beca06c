import { Check, Copy, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, type ButtonProps } from './button';

const ICONS = { Copied: Check, 'The browser refused to copy': X };

interface CopyProps extends ButtonProps {
  /** A function, for text that is fetched only when it is wanted. */
  text: string | (() => Promise<string>);
}

/** Safari lets a page copy only during the click, so it is handed the promise. */
function write(text: CopyProps['text']): Promise<void> {
  if (typeof text === 'string') return navigator.clipboard.writeText(text);
  const blob = text().then((fetched) => new Blob([fetched], { type: 'text/plain' }));
  return navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
}

export function CopyButton({ text, children, ...rest }: CopyProps): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof ICONS>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await write(text);
      setOutcome('Copied');
    } catch {
      // There is no clipboard over plain HTTP, or in a frame that was not allowed it.
      setOutcome('The browser refused to copy');
    }
  }

  return (
    <>
      <Button icon={outcome ? ICONS[outcome] : Copy} onClick={copy} {...rest}>
        {children}
      </Button>
      <span role="status" className={outcome && outcome !== 'Copied' ? 'small muted' : 'unseen'}>
        {outcome}
      </span>
    </>
  );
}
