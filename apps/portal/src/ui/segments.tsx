import { ToggleGroup } from 'radix-ui';
import type { ReactNode } from 'react';

interface SegmentsProps<Choice> {
  label: string;
  choices: readonly Choice[];
  value: Choice;
  onChange: (choice: Choice) => void;
}

export function Segments<Choice extends string>({ label, choices, value, onChange }: SegmentsProps<Choice>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      className="segments"
      aria-label={label}
      value={value}
      onValueChange={(choice) => choice && onChange(choice as Choice)}
    >
      {choices.map((choice) => (
        <ToggleGroup.Item key={choice} value={choice}>
          {choice}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
