import { Remembered } from '../remembered';
import { isFramed } from '../settings';

/**
 * The key or portal token in use. A tab keeps it until the tab closes. A frame keeps it in its own history
 * (`shell/address.ts`), since all the frames of a tab share one session storage.
 */
export const token = new Remembered(isFramed ? undefined : 'sessionStorage', 'surehook.token');
