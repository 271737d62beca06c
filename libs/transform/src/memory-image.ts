import type { EmscriptenModule } from 'quickjs-emscripten';

/** How the pinned build of QuickJS was linked. Its memory holds the static data, then this stack, then the heap. */
const STACK_BYTES = 5 * 1024 * 1024;
const PROBE_BYTES = 128 * 1024;

/**
 * Puts a WebAssembly module's memory back as it was. A new QuickJS context for each event would cost twenty times as much
 * as this copy, and a kept one would carry state from one event, and one tenant, to the next.
 */
export class MemoryImage {
  private readonly heapStart: number;
  private readonly breakAt: number;
  private statics = new Uint8Array();
  private heap = new Uint8Array();

  /** To be called before anything else allocates. */
  constructor(
    private readonly memory: WebAssembly.Memory,
    module: Pick<EmscriptenModule, '_malloc' | '_free'>,
  ) {
    const probe = module._malloc(PROBE_BYTES);
    this.heapStart = probe - (probe % 4096);
    // The module does not export where its heap ends. That is the one word which now points a little past the probe.
    const words = new Uint32Array(memory.buffer, 0, (this.heapStart - STACK_BYTES + 4096) / 4);
    const ends = words.filter((word) => word > probe + PROBE_BYTES && word < probe + 2 * PROBE_BYTES);
    this.breakAt = words.lastIndexOf(Math.max(...ends));
    module._free(probe);
  }

  take(): void {
    const bytes = new Uint8Array(this.memory.buffer);
    this.statics = bytes.slice(0, this.heapStart - STACK_BYTES + 4096);
    this.heap = bytes.slice(this.heapStart, this.heapEnd);
  }

  restore(): void {
    const bytes = new Uint8Array(this.memory.buffer);
    // Wiped too, so that even a fault in QuickJS could show nobody another tenant's event.
    bytes.fill(0, this.heapStart + this.heap.length, this.heapEnd);
    bytes.set(this.statics);
    bytes.set(this.heap, this.heapStart);
  }

  private get heapEnd(): number {
    return new Uint32Array(this.memory.buffer)[this.breakAt]!;
  }
}
