import { SunMoon } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { Remembered, useRemembered } from '../remembered';
import { Button } from '../ui/button';

const chosenTheme = new Remembered('localStorage', 'surehook.theme');

/** Switches away from the system's theme, and back to following it. */
export function ThemeButton(): ReactNode {
  const theme = useRemembered(chosenTheme);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme ?? 'system';
  }, [theme]);

  function toggle(): void {
    const other = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
    chosenTheme.set(theme === other ? null : other);
  }

  return <Button variant="quiet" icon={SunMoon} label="Switch between light and dark" onClick={toggle} />;
}
