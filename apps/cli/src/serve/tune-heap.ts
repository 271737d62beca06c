import { setFlagsFromString } from 'node:v8';

export function tuneHeap(): void {
  // Events wait for their commit, so V8 would take them for long-lived and allocate them where only a full collection frees them.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // On a machine with much memory, the heap would grow to four times what is live between collections.
  setFlagsFromString('--heap-growing-percent=50');
}
