import type { EventEmitter } from 'node:events';

/** Either end of the line between two processes. */
type Line = EventEmitter & { send?(message: object, callback: (error: Error | null) => void): unknown };

type Calls = Record<string, (...args: never[]) => unknown>;

type Message = { id: number } & ({ call: string; args: never[] } | { result: unknown } | { error: string });

/** Lets two processes call each other's functions. */
export class Channel<Theirs extends Calls> {
  private lastId = 0;
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();

  constructor(
    private readonly line: Line,
    private readonly ours: Calls,
  ) {
    line.on('message', (message: Message) => void this.receive(message));
    line.on('disconnect', () => this.waiting.forEach(({ reject }) => reject(new Error('has stopped'))));
  }

  /** Rejects if the other process is gone, or takes longer than `timeoutMs`. */
  call<Name extends keyof Theirs>(
    timeoutMs: number,
    call: Name,
    ...args: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    const id = ++this.lastId;
    let timer: NodeJS.Timeout;
    return new Promise<never>((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`does not answer within ${timeoutMs / 1000} s`)), timeoutMs);
      this.waiting.set(id, { resolve, reject });
      this.line.send!({ id, call, args }, (error) => error && reject(new Error('has stopped')));
    }).finally(() => {
      clearTimeout(timer);
      this.waiting.delete(id);
    });
  }

  private async receive(message: Message): Promise<void> {
    const { id } = message;
    if ('result' in message) return this.waiting.get(id)?.resolve(message.result as never);
    if ('error' in message) return this.waiting.get(id)?.reject(new Error(message.error));
    // An answer that cannot be sent has nobody waiting for it.
    const answer = (fields: object): unknown => this.line.send!({ id, ...fields }, () => undefined);
    try {
      answer({ result: await this.ours[message.call]!(...message.args) });
    } catch (error) {
      answer({ error: (error as Error).message });
    }
  }
}
