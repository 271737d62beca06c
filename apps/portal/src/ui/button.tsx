import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  /** Given for a button that submits something. */
  busy?: boolean;
}

export function Button({
  variant,
  icon: Icon,
  label,
  busy,
  className,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  function click(event: MouseEvent<HTMLButtonElement>): void {
    // A quick server has answered the first half of a double click before the second comes.
    if (busy || (busy !== undefined && event.detail > 1)) event.preventDefault();
    else onClick?.(event);
  }
  return (
    <button
      type="button"
      className={['button', variant, label && 'icon-only', className].filter(Boolean).join(' ')}
      aria-label={label}
      title={label}
      // A disabled button would drop the keyboard's focus.
      aria-disabled={busy || undefined}
      onClick={click}
      {...rest}
    >
      {busy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}
