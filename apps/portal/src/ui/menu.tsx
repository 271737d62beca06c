import { Ellipsis, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import type { Tone } from './badge';
import { Button } from './button';

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  tone?: Tone;
  run: () => void;
}

export function Menu({ items }: { items: MenuItem[] }): ReactNode {
  const chosen = useRef<MenuItem>(undefined);
  // Once the focus is back on the button, so that a dialog that the item opens can return it there.
  const runChosen = (): void => {
    const item = chosen.current;
    chosen.current = undefined;
    if (item) setTimeout(item.run);
  };
  return (
    // A modal menu locks scrolling with a <style> element, which the content security policy forbids.
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        <Button icon={Ellipsis} label="More actions" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        className="menu"
        align="end"
        sideOffset={6}
        collisionPadding={8}
        onCloseAutoFocus={runChosen}
      >
        {items.map((item) => (
          <DropdownMenu.Item key={item.label} data-tone={item.tone} onSelect={() => (chosen.current = item)}>
            <item.icon />
            {item.label}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
