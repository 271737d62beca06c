import { OperatorError, pause } from '#surehook/runtime';

const PATIENCE_MS = 90_000;

export class Narrator {
  private readonly began = performance.now();
  private chapters = 0;

  chapter(title: string): void {
    console.log(`\n${++this.chapters}. ${title}`);
  }

  say(text: string): void {
    console.log(`   ${((performance.now() - this.began) / 1000).toFixed(1).padStart(5)} s  ${text}`);
  }
}

/** Asks until there is an answer. */
export async function until<T>(what: string, ask: () => T | Promise<T>): Promise<Exclude<T, false | undefined>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(200)) {
    const answer = await ask();
    if (answer) return answer as Exclude<T, false | undefined>;
  }
  throw new OperatorError(`The demo waited ${PATIENCE_MS / 1000} s in vain for ${what}`);
}
