import { Check, Copy, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button, type ButtonProps } from './button';

const ICONS = { Copied: Check, 'The browser refused to copy': X };

export function CopyButton({ text, children, ...rest }: ButtonProps & { text: string }): ReactNode {
  const [outcome, setOutcome] = useState<keyof typeof ICONS>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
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
