import type { ComponentType } from 'react';
import type { Endpoint } from '../../api/types';
import type { Filled } from '../../ui/form-dialog';

/** What the endpoint's form asks for one destination. */
export interface DestinationForm {
  label: string;
  /** Absent if it is given no URL. */
  url?: { placeholder: string; hint?: string };
  /** What it needs besides, each named as the API names it: `auth.username`, `options.exchange`. */
  Fields?: ComponentType<{ endpoint?: Endpoint }>;
  /** The changes that those fields make. */
  read?(form: Filled): { auth?: object | null; options?: object | null };
}

/** The fields `group.NAME` that have a value, or nothing if none has. */
export function filledIn(form: Filled, group: string, names: string[]): Record<string, string> | undefined {
  const filled = names.map((name) => [name, form.text(`${group}.${name}`)]).filter(([, text]) => text);
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}
