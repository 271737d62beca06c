import { setFlagsFromString } from 'node:v8';

export function tuneHeap(): void {
  // Events wait for a commit, so V8 would take them for long-lived, and free them only in full collections.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // On a machine with much memory, the heap would grow to four times what is live between collections.
  setFlagsFromString('--heap-growing-percent=100');
}
