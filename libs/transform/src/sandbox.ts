import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSWASMModule,
  RELEASE_SYNC,
  type VmCallResult,
} from 'quickjs-emscripten';
import { GUEST } from './guest';
import { MemoryImage } from './memory-image';
import { quotable, readAnswer } from './read-answer';
import { MAX_MEMORY_MIB, type Result, type Task } from './task';

const PAGES_A_MIB = 16;
const FIRST_MIB = 16;
const MAX_STACK_BYTES = 256 * 1024;

const wasmModule = new WebAssembly.Module(readFileSync(require.resolve('@jitl/quickjs-wasmfile-release-sync/wasm')));

class Thrown extends Error {}

/** A QuickJS that is given no host object. No handle is ever freed: restoring the memory frees them all. */
export class Sandbox {
  private readonly image: MemoryImage;
  private readonly context: QuickJSContext;
  private readonly guest: Record<'prepare' | 'run' | 'describe', QuickJSHandle>;
  /** Its last run was cut short. */
  isInterrupted = false;

  private constructor(
    quickJs: QuickJSWASMModule,
    private readonly memory: WebAssembly.Memory,
  ) {
    this.image = new MemoryImage(memory, quickJs['module']);
    this.context = quickJs.newRuntime({ maxStackSizeBytes: MAX_STACK_BYTES }).newContext();
    const functions = this.context.unwrapResult(this.context.evalCode(GUEST));
    const [prepare, run, describe] = [0, 1, 2].map((at) => this.context.getProp(functions, at));
    this.guest = { prepare: prepare!, run: run!, describe: describe! };
    // This handle is made on first use, and so must be made before the image is taken.
    void this.context.undefined;
    this.image.take();
  }

  static async create(): Promise<Sandbox> {
    // QuickJS's own memory limit is no bound: under 16 MB, a loop that made strings took gigabytes.
    const wasmMemory = new WebAssembly.Memory({
      initial: FIRST_MIB * PAGES_A_MIB,
      maximum: MAX_MEMORY_MIB * PAGES_A_MIB,
    });
    const variant = newVariant(RELEASE_SYNC, { wasmModule, wasmMemory });
    return new Sandbox(await newQuickJSWASMModuleFromVariant(variant), wasmMemory);
  }

  /** A run that was cut short leaves the module's stack unusable, and memory that has grown never shrinks. */
  get isSpent(): boolean {
    return this.isInterrupted || this.hasGrown;
  }

  run(task: Task): Result {
    this.isInterrupted = true;
    let result: Result;
    try {
      result = this.evaluate(task);
    } catch (error) {
      // The engine itself gave up, as when its own stack is full.
      if (!(error instanceof Thrown))
        return { error: `the code exhausted its stack or its ${MAX_MEMORY_MIB} MiB of memory` };
      result = { error: error.message };
    }
    this.image.restore();
    this.isInterrupted = false;
    return result;
  }

  private get hasGrown(): boolean {
    return this.memory.buffer.byteLength > FIRST_MIB * 1024 * 1024;
  }

  private evaluate({ source, webhook, seed }: Task): Result {
    const { body = '', ...rest } = webhook ?? {};
    this.call(
      'prepare',
      JSON.stringify({ webhook: webhook && rest, seed: hash('sha1', seed, 'buffer').readInt32BE() }),
    );
    this.unwrap(this.context.evalCode(source, 'transformation.js', { type: 'global' }));
    return readAnswer(this.context.getString(this.call('run', body)), body);
  }

  private call(name: 'prepare' | 'run', text: string): QuickJSHandle {
    const { context } = this;
    return this.unwrap(context.callFunction(this.guest[name], context.undefined, context.newString(text)));
  }

  private unwrap(outcome: VmCallResult<QuickJSHandle>): QuickJSHandle {
    if (!outcome.error) return outcome.value;
    const { context } = this;
    const described = context.callFunction(this.guest.describe, context.undefined, outcome.error);
    const message = described.error ? 'null' : quotable(context.getString(described.value));
    // With no memory left, QuickJS cannot even make the error that says so.
    const isFull = this.hasGrown && /^(null|InternalError: out of memory.*|)$/.test(message);
    throw new Thrown(isFull ? `the code ran out of its ${MAX_MEMORY_MIB} MiB of memory` : message);
  }
}
